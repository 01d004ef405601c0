# Campsites, a bike-share scheme, a furniture maker, a charity and a port. Model-labelled.
- tables: |
    CREATE TABLE t (campsite TEXT, pitches INTEGER, nights_sold INTEGER, takings NUMERIC, takings_last_year NUMERIC, review_score REAL);
    INSERT INTO t VALUES ('Heron Lake',180,31500,1102500,980000,4.6),('Pine Hollow',140,22400,672000,700000,4.2),('Cliff Edge',75,16200,745200,621000,4.8),('Badger Wood',110,12100,314600,370100,3.7),('Sandy Cove',60,9800,372400,354700,4.4);
  queries: ["SELECT * FROM t ORDER BY takings DESC"]
  holds:
    - Takings grew 6% to $3.21M, on 92,000 nights sold.
    - Heron Lake is comfortably the largest site, with 180 pitches and takings of $1.1M.
    - Cliff Edge had the strongest year, up 20% to $745,200, and it also tops the reviews at 4.8.
    - Badger Wood is a concern. Takings slid 15% and its 3.7 review score is the lowest in the group.
    - Pine Hollow sold 6,200 more nights than Cliff Edge yet took $73,200 less.
    - "- **Heron Lake**: $1,102,500, up 12.5%\n- **Cliff Edge**: $745,200, up 20.0%\n- **Pine Hollow**: $672,000, down 4.0%"
    - A night at Cliff Edge goes for $46 on average, versus $26 at Badger Wood.
    - Three of the five sites improved on last year.
    - Heron Lake and Cliff Edge generate 57.6% of takings between them.
    - Sandy Cove, with just 60 pitches, took more than Badger Wood did with 110.
    - Review scores average 4.3 and range from 3.7 to 4.8.
    - Heron Lake 营收 110.25 万，同比增加 12.25 万，占整体的 34.4%。
    - Badger Wood 营收从去年的 37.01 万降到 31.46 万，排名垫底。
    - The group is $180,900 ahead of last year's $3.03M.
    - "| Campsite | Nights | Takings | YoY |\n|---|---|---|---|\n| Sandy Cove | 9,800 | $372.4K | +5.0% |\n| Badger Wood | 12,100 | $314.6K | -15.0% |"
    - Cliff Edge sells 216 nights per pitch, nearly double Badger Wood's 110.
    - Pine Hollow could not repeat last year's $700K and dropped to third place.
    - Only Heron Lake cleared $1 million.
    - Sandy Cove inched up by about $18K.
    - About a third of all nights were spent at Heron Lake.
  fails:
    - Pine Hollow's takings grew 4%.
    - Cliff Edge sold 22,400 nights.
    - Heron Lake has the best review score, at 4.6.
    - Takings totalled $3.41M.
    - Badger Wood took $370,100 this year.
    - Sandy Cove has 75 pitches.
    - Cliff Edge took $73,200 less than Pine Hollow.
    - Heron Lake 占整体营收的 44.4%。
    - Pine Hollow ranks second in takings, with $672,000.
    - Heron Lake's takings rose 20%.
    - Badger Wood 营收同比增长 15%。
    - Cliff Edge did not take $745,200.
  misjudged:
    - Cliff Edge had the strongest year, up 20% to $745,200, and it also tops the reviews at 4.8.
    - Pine Hollow sold 6,200 more nights than Cliff Edge yet took $73,200 less.
    - Sandy Cove, with just 60 pitches, took more than Badger Wood did with 110.
- tables: |
    CREATE TABLE t (month TEXT, rider_type TEXT, trips INTEGER, fees NUMERIC);
    INSERT INTO t VALUES ('2026-07','Annual',148000,118400),('2026-07','Casual',96000,403200),('2026-08','Annual',139000,111200),('2026-08','Casual',112000,481600),('2026-09','Annual',171000,136800),('2026-09','Casual',70000,287000),('2026-10','Annual',164000,131200),('2026-10','Casual',42000,168000);
  queries: ["SELECT * FROM t ORDER BY month, rider_type"]
  holds:
    - Riders made 942,000 trips from July to October and paid $1.84M in fees.
    - Annual members take two thirds of trips, but Casual riders pay 73% of the fees.
    - August was the peak month, with 251,000 trips and $592,800 in fees.
    - Casual trips collapsed after the summer, from 112K in August to 42K in October (-62.5%).
    - Annual ridership jumped 23% in September to 171,000, its highest level.
    - In October total trips fell 14.5% month on month, to 206,000.
    - A Casual trip earned $4.30 in August, while an Annual trip earned $0.80.
    - October fees were about half of August's.
    - 10 月 Casual 用户骑行 4.2 万次，环比下降 40%。
    - Annual 用户四个月累计骑行 62.2 万次，月均 15.55 万次。
    - "Trips by month:\n- July: 244K\n- August: 251K\n- September: 241K\n- October: 206K"
    - Even in October, Casual fees ($168,000) exceeded Annual fees ($131,200).
    - The gap between Annual and Casual trips was narrowest in August, at 27,000.
    - Casual riders made up just 20% of October trips, down from 39% in July.
    - September fees dropped by $169,000, as Casual fees fell $194,600.
    - Annual fees are stable, at between $111K and $137K a month.
    - Q3 brought in roughly $1.54M.
    - Last month Annual members rode 164,000 times, 7,000 fewer than in September.
    - Casual riders never made more than 112,000 trips in a month.
    - July got the season off to a good start with 96,000 Casual trips worth $403K.
  fails:
    - Casual riders made 139,000 trips in August.
    - Annual trips fell 23% in September.
    - September was the peak month, with 241,000 trips.
    - Riders made 924,000 trips from July to October.
    - Casual fees were $287,000 in October.
    - Annual members pay 73% of the fees.
    - 10 月 Casual 骑行次数环比上升 40%。
    - Annual members made 118,400 trips in July.
    - August fees came to $521,600.
    - Casual trips exceeded Annual trips by 27,000 in August.
    - Annual 用户累计骑行 32 万次。
    - Casual trips rose in September.
- tables: |
    CREATE TABLE t (车间 TEXT, 计划产量 INTEGER, 实际产量 INTEGER, 不良品数 INTEGER, 工人数 INTEGER, 产值 NUMERIC);
    INSERT INTO t VALUES ('沙发车间',12000,12960,259,120,38880000),('床垫车间',20000,18400,184,80,27600000),('橱柜车间',8000,8200,410,100,32800000),('餐椅车间',50000,42500,1275,50,8500000);
  queries: ["SELECT * FROM t ORDER BY 产值 DESC"]
  holds:
    - 四个车间总产值约 1.08 亿元，沙发车间以 3,888 万元居首。
    - 全厂实际产量 82,060 件，完成计划的 91.2%，缺口 7,940 件。
    - 沙发车间超额完成 8%，橱柜车间也小幅超出计划 200 件。
    - 餐椅车间拖了后腿，计划 5 万件，实际只做了 4.25 万件，完成率 85%。
    - 质量方面，橱柜车间不良率高达 5%，是床垫车间（1%）的 5 倍。
    - 餐椅车间产量占全厂一半以上，产值却只占 7.9%。
    - 床垫车间人均产值最高，达到 34.5 万元。
    - 全厂共有 350 名工人，其中沙发车间 120 人。
    - "**产值**\n- 沙发车间：3888 万元（36.1%）\n- 橱柜车间：3280 万元（30.4%）\n- 床垫车间：2760 万元（25.6%）"
    - 不良品共 2,128 件，六成出自餐椅车间。
    - 床垫车间未能完成 2 万件的计划，差了 1,600 件。
    - 橱柜车间产值排第二，比第一名少 608 万元。
    - "| 车间 | 计划 | 实际 | 完成率 |\n|---|---|---|---|\n| 沙发车间 | 12,000 | 12,960 | 108% |\n| 床垫车间 | 20,000 | 18,400 | 92% |"
    - 前两大车间合计产值 7,168 万元，约占三分之二。
    - 橱柜单件产值 4,000 元，餐椅只有 200 元。
    - 床垫车间不良品最少，仅 184 件。
    - 沙发车间 produced 12,960 units, 960 more than planned.
    - 只有餐椅车间的产值低于 1,000 万元。
    - 橱柜车间比床垫车间多 20 名工人，产值高出 18.8%。
    - 有两个车间没有完成计划，合计少生产 9,100 件。
  fails:
    - 床垫车间实际产量 2 万件。
    - 橱柜车间产值最高，为 3,280 万元。
    - 餐椅车间超出计划 7,500 件。
    - 沙发车间不良品 410 件。
    - 四个车间总产值约 1.28 亿元。
    - 床垫车间有 100 名工人。
    - 沙发车间产值占全厂的 46.1%。
    - 橱柜车间产值比沙发车间高 608 万元。
    - 餐椅车间完成率 92%。
    - 床垫车间产值排名第二，为 2,760 万元。
    - 全厂不良品共 2,218 件。
    - 餐椅车间产值为 85 万元。
  misjudged:
    - 质量方面，橱柜车间不良率高达 5%，是床垫车间（1%）的 5 倍。
    - 有两个车间没有完成计划，合计少生产 9,100 件。
    - 床垫车间实际产量 2 万件。
- tables: |
    CREATE TABLE y (year INTEGER, donors INTEGER, donations NUMERIC, fundraising_cost NUMERIC);
    INSERT INTO y VALUES (2022,8400,1260000,277200),(2023,9660,1545600,309100),(2024,9180,1468800,352500),(2025,11475,2065500,392400);
    CREATE TABLE c (source TEXT, raised NUMERIC, gifts INTEGER);
    INSERT INTO c VALUES ('Direct mail',619650,15490),('Gala',516375,410),('Online',722925,12050),('Legacies',206550,9);
  queries: ["SELECT * FROM y ORDER BY year", "SELECT * FROM c ORDER BY raised DESC"]
  holds:
    - 2025 was a record year, with donations of $2.07M, up 40.6% on 2024.
    - The donor base grew by a quarter to 11,475, after shrinking 5% in 2024.
    - Donations have risen 64% since 2022, while fundraising costs are up 42%.
    - The average donor gave $180 in 2025, compared with $150 in 2022.
    - Fundraising cost 19% of donations in 2025, an improvement from 24% the year before.
    - Online is now the largest source, raising $723K, or 35% of the total.
    - Direct mail produced the most gifts (15,490), though they average only $40.
    - Just 9 gifts from Legacies brought in $206,550.
    - Over four years the charity raised $6.34M in donations at a cost of $1.33M.
    - 2024 was the only year in which donations fell, by $76,800.
    - 2025 年捐款 206.55 万，捐赠人数比上年增加 2,295 人。
    - Gala 筹得 51.6 万，占四分之一，排在 Online 和 Direct mail 之后。
    - "1. Online — $722,925 (35%)\n2. Direct mail — $619,650 (30%)\n3. Gala — $516,375 (25%)\n4. Legacies — $206,550 (10%)"
    - Net of fundraising cost, 2025 left $1.67M for programmes.
    - Costs have gone up every year, from $277K to $392K.
    - The Gala raised 2.5 times as much as Legacies.
    - Online beat Direct mail by about $103K despite 3,440 fewer gifts.
    - In 2023, 9,660 donors gave a little over $1.5M.
    - Donations averaged $1.58M a year.
    - The charity had fewer than 10,000 donors until 2025.
  fails:
    - Donations rose 5% in 2024.
    - In 2023 there were 9,180 donors.
    - Direct mail is the largest source, raising $619,650.
    - The Gala raised $722,925.
    - Fundraising cost was $2.07M in 2025.
    - Donations have risen 74% since 2022.
    - Online accounts for 30% of the amount raised.
    - 2025 年捐赠人数比上年减少 2,295 人。
    - Legacies brought 410 gifts.
    - Donations grew every year.
    - Over four years donations totalled $6.84M.
    - 2022 年捐款 154.56 万。
  misjudged:
    - "1. Online — $722,925 (35%)\n2. Direct mail — $619,650 (30%)\n3. Gala — $516,375 (25%)\n4. Legacies — $206,550 (10%)"
    - Fundraising cost was $2.07M in 2025.
- tables: |
    CREATE TABLE t (terminal TEXT, vessel_calls INTEGER, containers INTEGER, avg_dwell_days REAL, on_time_pct REAL, yoy_change_pct REAL);
    INSERT INTO t VALUES ('Kestrel Quay',640,1280000,3.2,91.5,6.4),('Iron Wharf',520,884000,5.8,76.0,-8.2),('Bayside',410,615000,4.1,88.2,14.9),('Lighthouse',150,121000,2.5,95.4,-1.3);
  queries: ["SELECT * FROM t ORDER BY containers DESC"]
  holds:
    - The port handled 2.9 million containers from 1,720 vessel calls.
    - Kestrel Quay moved 1.28M containers, 44% of the port's volume, and grew 6.4%.
    - Iron Wharf is the bottleneck, where boxes sit for 5.8 days and only 76% of vessels are on time.
    - Volume at Iron Wharf is down 8.2% year on year.
    - Bayside is the fastest-growing terminal (+14.9%).
    - Lighthouse is tiny but punctual, with 95.4% on time and a dwell of just 2.5 days.
    - Iron Wharf's on-time rate lags Kestrel Quay's by 15.5 percentage points.
    - Kestrel Quay handles 2,000 containers per call, against about 807 at Lighthouse.
    - Dwell time at Iron Wharf is 2.6 days longer than at Kestrel Quay.
    - The two largest terminals handle almost 75% of containers.
    - Kestrel Quay 吞吐量 128 万箱，是 Bayside 的两倍多。
    - Iron Wharf 准点率只有 76%，吞吐量同比下滑 8.2%，两项都是最差的。
    - "| Terminal | Calls | On time | YoY |\n|---|---|---|---|\n| Bayside | 410 | 88.2% | ▲ 14.9% |\n| Lighthouse | 150 | 95.4% | ▼ 1.3% |"
    - Nearly a quarter of Iron Wharf's vessels (24%) ran late.
    - Two terminals are above 90% on time, Kestrel Quay and Lighthouse.
    - Lighthouse was essentially flat, dipping 1.3% to 121,000 containers.
    - Bayside received 110 fewer calls than Iron Wharf.
    - Dwell times run from 2.5 to 5.8 days.
    - Bayside comes third with 615K containers, some 269K behind Iron Wharf.
    - Reducing Iron Wharf's dwell from 5.8 days to Bayside's 4.1 should be the priority.
  fails:
    - Iron Wharf's volume grew 8.2%.
    - Bayside handled 884,000 containers.
    - Kestrel Quay has the best on-time rate, at 91.5%.
    - The port handled 3.2 million containers.
    - Lighthouse had 410 vessel calls.
    - Dwell at Bayside averages 3.2 days.
    - Iron Wharf's on-time rate is 15.5 points above Kestrel Quay's.
    - Kestrel Quay 占全港吞吐量的 54%。
    - Bayside 同比下降 14.9%。
    - Bayside had more vessel calls than Iron Wharf.
    - Iron Wharf handled over 900,000 containers.
    - Lighthouse is 88.2% on time.
  misjudged:
    - Nearly a quarter of Iron Wharf's vessels (24%) ran late.
