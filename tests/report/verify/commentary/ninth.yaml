# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE deliveries (day DATE, courier TEXT, parcels INTEGER, lost INTEGER, cost REAL, rating REAL);
    INSERT INTO deliveries VALUES ('2026-10-06','Zippy',22400,45,100800,4.6),('2026-10-06','Northway',15750,189,59850,3.8),('2026-10-06','Parcelo',9300,28,51150,4.4),('2026-10-06','Redvan',2550,5,20400,4.9);
  queries: ["SELECT courier, SUM(parcels) AS parcels, SUM(lost) AS lost_parcels, SUM(cost) AS shipping_cost, AVG(rating) AS avg_rating FROM deliveries WHERE day >= '2026-10-01' AND day < '2026-11-01' GROUP BY 1 ORDER BY parcels DESC"]
  holds:
    - Zippy did the donkey work last month, hauling 22,400 of our 50,000 parcels.
    - Northway is cheap for a reason, having mislaid 189 parcels, 71% of all losses.
    - Redvan charges a princely $8 per parcel but delights customers, with a 4.9 rating.
    - Shipping set us back $232,200 in October.
    - Northway loses 1.2% of its parcels, six times the rate of Zippy.
    - Parcelo is unremarkable, handling 18.6% of volume.
    - Northway 的评分最低，只有 3.8，丢件 189 个。
    - Zippy 比 Northway 多送了 6650 个包裹。
  fails:
    - Parcelo handled 15,750 parcels.
    - Zippy lost 189 parcels.
    - Zippy has the highest rating.
    - Northway's shipping cost was $51,150.
    - Northway 比 Zippy 多送了 6650 个包裹。
    - Shipping cost $232,200 in September.
    - Redvan does not have a 4.9 rating.
    - Zippy handled 48.4% of parcels.
- tables: |
    CREATE TABLE gym (month TEXT, members INTEGER, joined INTEGER, cancelled INTEGER, fees REAL);
    INSERT INTO gym VALUES ('2026-06',2140,118,131,96300),('2026-07',2085,92,147,93825),('2026-08',2110,139,114,94950),('2026-09',2325,301,86,104625),('2026-10',2398,176,103,112706);
  queries: ["SELECT month, members, joined AS new_members, cancelled AS cancellations, fees AS fee_income FROM gym ORDER BY month"]
  holds:
    - Membership hit an all-time high of 2,398 in October.
    - The back-to-school promotion worked wonders, luring 301 new members in September, more than double August's 139.
    - July was the nadir, with 147 cancellations and only 92 joiners.
    - Fee income jumped 7.7% in October to $112.7K.
    - We gained a net 215 members in September.
    - Cancellations ticked up by 17 in October.
    - 10 月会员数 2398 人，比 6 月多了 258 人。
    - 三季度共新增会员 532 人。
    - Since July, membership has swelled 15%.
  fails:
    - There were 301 new members in October.
    - Fee income fell 7.7% in October.
    - July had 92 cancellations.
    - Cancellations were highest in June.
    - New members rose in October.
    - 10 月会员数 2389 人。
    - September's fee income was $112.7K.
- tables: |
    CREATE TABLE crm (来源 TEXT, 线索数 INTEGER, 商机数 INTEGER, 签约数 INTEGER, 签约金额 REAL, 投放费用 REAL);
    INSERT INTO crm VALUES ('官网',3200,640,128,7680000,384000),('展会',860,301,43,5160000,688000),('转介绍',410,246,123,9840000,41000),('信息流',7400,370,37,1110000,925000);
  queries: ["SELECT 来源, 线索数, 商机数, 签约数, 签约金额, 投放费用, ROUND(100.0 * 签约数 / 线索数, 1) AS 转化率 FROM crm ORDER BY 签约金额 DESC"]
  holds:
    - 转介绍堪称性价比之王，仅凭 410 条线索就签下 984 万元，转化率高达 30%。
    - 信息流雷声大雨点小：7400 条线索只换来 37 个签约。
    - 官网签约 128 单，数量第一，金额 768 万排第二。
    - 全渠道签约金额合计 2379 万元，投放费用 203.8 万。
    - 信息流花掉了 45% 的投放费用，却只贡献 4.7% 的签约金额。
    - 展会的单均签约金额最高，达 12 万元。
    - 官网的商机数是展会的 2.1 倍。
    - 展会的转化率比官网高 1 个百分点。
  fails:
    - 官网的签约金额为 984 万元。
    - 展会的线索数为 301。
    - 信息流的转化率最高。
    - 展会的转化率比官网低 1 个百分点。
    - 转介绍的签约数最多。
    - 投放费用合计 230.8 万。
    - 信息流并没有 7400 条线索。
  misjudged:
    - 转介绍的签约数最多。
- tables: |
    CREATE TABLE air (city TEXT, year INTEGER, pm25 REAL, bad_days INTEGER);
    INSERT INTO air VALUES ('Delhi',2024,104.2,211),('Delhi',2025,96.9,198),('Lagos',2024,38.5,64),('Lagos',2025,44.3,81),('Oslo',2024,6.8,3),('Oslo',2025,6.1,2),('Lima',2024,27.0,39),('Lima',2025,24.3,30);
  queries: ["SELECT city, pm25, bad_days FROM air WHERE year = 2025 ORDER BY pm25 DESC", "SELECT year, SUM(bad_days) AS bad_days FROM air GROUP BY year"]
  holds:
    - Delhi is in a league of its own, with a PM25 of 96.9 in 2025.
    - Oslo is pristine, logging just 2 bad days.
    - Lagos is a distant second at 44.3, less than half of Delhi's level.
    - Across the four cities, bad days edged down from 317 in 2024 to 311 in 2025.
    - Delhi alone was responsible for 64% of the bad days in 2025.
    - Lima 去年有 30 天空气不达标。
  fails:
    - Lagos had 198 bad days.
    - Lima's PM25 was 44.3.
    - Bad days rose in 2025.
    - Lima has the lowest PM25.
    - There were 317 bad days in 2025.
- tables: |
    CREATE TABLE ar (customer TEXT, invoiced REAL, collected REAL, days_late INTEGER);
    INSERT INTO ar VALUES ('Globex',480000,456000,4),('Initech',312500,187500,47),('Umbrella Corp',275000,275000,0),('Hooli',198000,49500,88),('Stark Industries',154000,138600,12),('Wayne Ltd',61000,61000,0);
  queries: ["SELECT customer, invoiced, collected, invoiced - collected AS outstanding, days_late FROM ar ORDER BY outstanding DESC"]
  holds:
    - Hooli is our biggest headache, sitting on $148,500 and 88 days late.
    - Initech is not far behind, with $125K outstanding.
    - Together, Hooli and Initech make up 87% of the $312,900 outstanding.
    - Globex, our largest account at $480K invoiced, has paid 95% of it.
    - Umbrella Corp and Wayne Ltd are fully paid up.
    - We have collected $1.17M of the $1.48M invoiced.
    - Hooli 只回款了四分之一，还欠 14.85 万。
  fails:
    - Initech has $148,500 outstanding.
    - Hooli is 47 days late.
    - We invoiced Globex $456,000.
    - Initech has the most outstanding.
    - Total outstanding is $321,900.
    - Globex has more outstanding than Initech.
