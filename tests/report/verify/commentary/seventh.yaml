# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE claims (filed DATE, line TEXT, claims INTEGER, rejected INTEGER, paid REAL, premium REAL);
    INSERT INTO claims VALUES ('2026-08-10','Motor',8420,505,21890000,26700000),('2026-08-10','Home',3110,404,9640000,17850000),('2026-08-10','Travel',5975,1434,2390000,6290000),('2026-08-10','Pet',2260,113,1810000,1720000);
  queries: ["SELECT line, SUM(claims) AS claims, SUM(rejected) AS rejected, SUM(paid) AS paid_out, SUM(premium) AS premium, SUM(paid) / SUM(premium) AS loss_ratio FROM claims WHERE filed >= '2026-07-01' AND filed < '2026-10-01' GROUP BY line ORDER BY paid_out DESC"]
  holds:
    - Motor dwarfs everything else, with £21.9M paid out in Q3.
    - Pet is quietly losing money, its loss ratio having crept to 105%.
    - Travel turned down 1,434 claims, an eye-watering 24% of those filed.
    - We handled 19,765 claims last quarter and collected £52.56M in premium.
    - Home is nicely profitable at a 54% loss ratio.
    - Travel has the healthiest book, paying out only £2.39M on £6.29M of premium.
    - Motor 三季度赔付 2189 万，占总赔付的 61.3%。
    - Pet 的赔付比保费还多 9 万。
    - Motor saw 2,445 more claims than Travel.
  fails:
    - Home paid out £21.9M.
    - Travel rejected 5,975 claims.
    - Motor has the highest loss ratio.
    - Home's premium was £9.64M.
    - In Q2, Motor had 8,420 claims.
    - Travel saw 2,445 more claims than Motor.
    - Pet's loss ratio was not 105%.
    - We handled 19,675 claims.
- tables: |
    CREATE TABLE news (month TEXT, subscribers INTEGER, sent INTEGER, open_rate REAL, unsubscribes INTEGER);
    INSERT INTO news VALUES ('2026-07',48200,192800,41.2,386),('2026-08',49950,249750,38.6,612),('2026-09',53400,213600,43.9,342),('2026-10',52870,317220,33.4,1269);
  queries: ["SELECT * FROM news ORDER BY month"]
  holds:
    - We overdid it in October, blasting out 317,220 emails, 48.5% more than in September.
    - Readers noticed, and the open rate tanked to 33.4% from 43.9%.
    - Unsubscribes almost quadrupled in October, to 1,269.
    - The list shrank for the first time, by 530 subscribers.
    - September remains the high-water mark, with 53,400 subscribers.
    - Between July and September the list grew a respectable 10.8%.
    - 10 月打开率跌至 33.4%，环比下降 10.5 个百分点。
    - In all, 2,609 people unsubscribed over the four months.
    - August's open rate was a middling 38.6%.
  fails:
    - The open rate was 43.9% in October.
    - Subscribers grew by 530 in October.
    - We sent 52,870 emails in October.
    - Unsubscribes were lowest in July.
    - 10 月 open rate 环比上升 10.5 个百分点。
    - August had 621 unsubscribes.
    - The open rate increased in August.
- tables: |
    CREATE TABLE rides (dt DATE, 城市 TEXT, 呼单量 INTEGER, 完单量 INTEGER, 流水 REAL, 投诉量 INTEGER);
    INSERT INTO rides VALUES ('2026-11-12','北京',186000,152520,6863400,305),('2026-11-12','上海',164000,144320,6061440,216),('2026-11-12','成都',98000,91140,2187360,64),('2026-11-12','西安',52000,39000,897000,156);
  queries: ["SELECT 城市, SUM(呼单量) AS 呼单量, SUM(完单量) AS 完单量, ROUND(SUM(完单量) * 1.0 / SUM(呼单量), 3) AS 完单率, SUM(流水) AS 流水, SUM(投诉量) AS 投诉量 FROM rides WHERE dt >= '2026-11-09' AND dt <= '2026-11-15' GROUP BY 城市 ORDER BY 流水 DESC"]
  holds:
    - 上周四城共完成 42.7 万单，流水突破 1600 万元。
    - 北京以 686.3 万元的流水稳居榜首，上海紧随其后（606.1 万）。
    - 成都的运力最充沛，完单率高达 93%，投诉也只有 64 起。
    - 西安令人担忧：每四个呼单就有一个没人接，完单率仅 75%。
    - 北京有 33480 个呼单没能完成。
    - 北京单均 45 元，几乎是西安（23 元）的两倍。
    - 北京、上海两地贡献了八成流水。
    - 上海的完单率比北京高 6 个百分点。
    - 西安的投诉量（156）是成都的 2.4 倍。
  fails:
    - 上海的流水为 686.3 万元。
    - 北京的完单量为 186000。
    - 西安的完单率最高。
    - 上海的完单率比北京低 6 个百分点。
    - 10 月北京的流水是 686.3 万元。
    - 成都投诉 156 起。
    - 四城流水合计 1061 万元。
    - 成都的完单率并不是 93%。
- tables: |
    CREATE TABLE suppliers (supplier TEXT, country TEXT, spend REAL, lead_days REAL, defect_ppm INTEGER, orders INTEGER);
    INSERT INTO suppliers VALUES ('Acme Metals','US',2840000,12.5,340,142),('Nordvik AB','Sweden',1965000,21.0,85,61),('Shenzhen Bright','China',1420000,34.5,1210,208),('Patel Plastics','India',615000,28.0,760,95);
  queries: ["SELECT supplier, country, spend, lead_days AS lead_time_days, defect_ppm, orders FROM suppliers WHERE spend > 500000 ORDER BY spend DESC"]
  holds:
    - Four suppliers cost us more than $500,000 each, $6.84M all told.
    - Acme Metals takes the lion's share at $2.84M, or 41.5%.
    - Nordvik AB is the gold standard for quality, at a minuscule 85 ppm.
    - Shenzhen Bright is the slowest (34.5 days) and the sloppiest (1,210 ppm).
    - We placed 208 orders with Shenzhen Bright, averaging $6,827 apiece.
    - Acme Metals delivers 22 days sooner than Shenzhen Bright.
    - Patel Plastics 的采购额最小，只有 61.5 万美元。
    - Our supplier in Sweden has a lead time of 21 days.
  fails:
    - We spent $1.42M with Nordvik AB.
    - Patel Plastics has a lead time of 34.5 days.
    - Acme Metals has the lowest defect ppm.
    - Acme Metals had 340 orders.
    - Nordvik AB accounts for 41.5% of spend.
    - Shenzhen Bright is our second largest supplier by spend.
- tables: |
    CREATE TABLE rev (year INTEGER, quarter INTEGER, revenue REAL, opex REAL, customers INTEGER);
    INSERT INTO rev VALUES (2025,3,12400000,11160000,830),(2025,4,14900000,12218000,905),(2026,1,13100000,12838000,948),(2026,2,14410000,13113100,1012),(2026,3,16120000,13702000,1096);
  queries: ["SELECT year, quarter, revenue, opex, revenue - opex AS operating_profit, customers FROM rev ORDER BY 1, 2"]
  holds:
    - Q3 2026 was a blockbuster, with revenue up 30% year on year to $16.12M.
    - Operating profit nearly doubled from a year ago, reaching $2.42M in Q3 2026.
    - Q1 2026 was the usual seasonal lull, as revenue retreated 12.1% and profit thinned to $262K.
    - Year to date, revenue stands at $43.63M.
    - We passed 1,000 customers in Q2 2026 and now serve 1,096.
    - The operating margin in Q3 2026 was 15%.
    - 2026 年第三季度收入 1612 万，环比增长 11.9%。
    - Opex has risen every quarter, to $13.7M.
    - Q4 2025 is still our most profitable quarter, at $2.68M.
  fails:
    - Revenue was $16.12M in Q3 2025.
    - Revenue rose 12.1% in Q1 2026.
    - Opex was $14.41M in Q2 2026.
    - Operating profit was highest in Q3 2026.
    - Revenue grew 30% quarter over quarter in Q3 2026.
    - We had 984 customers in Q1 2026.
    - 2026 年第二季度利润环比下降。
