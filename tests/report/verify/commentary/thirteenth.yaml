# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE m (day DATE, channel TEXT, spend NUMERIC, clicks INTEGER, signups INTEGER);
    INSERT INTO m VALUES ('2026-09-10','Search',48000,96000,2880),('2026-09-10','Social',36000,120000,1440),('2026-09-10','Email',4500,22500,1125),('2026-09-10','Affiliate',15000,25000,600),('2026-10-10','Search',54000,100000,3200),('2026-10-10','Social',30000,112000,1568),('2026-10-10','Email',5000,26000,1170),('2026-10-10','Affiliate',18000,24000,540);
  queries: ["SELECT strftime('%Y-%m', day) AS month, channel, SUM(spend) AS spend, SUM(clicks) AS clicks, SUM(signups) AS signups FROM m GROUP BY 1,2 ORDER BY 1,3 DESC"]
  holds:
    - We spent 107,000 in October, 3.4% more than in September.
    - Search delivered 3,200 signups in October, about half of the month's total.
    - Social spend was cut by 6,000, yet its signups grew 8.9%.
    - Affiliate is the only channel where signups fell (600 to 540).
    - Email is by far the cheapest source, at 4.27 per signup in October.
    - Signups totalled 6,478 in October versus 6,045 a month earlier.
    - Social drove the most clicks in both months.
    - Search converted 3.2% of clicks into signups in October, up from 3.0%.
    - Affiliate spend went up 20% while clicks went down 4%.
    - Over the two months, Search consumed 102,000 of budget.
  fails:
    - We spent 107,000 in September.
    - Social spend was raised by 6,000 in October.
    - Email signups fell from 1,170 to 1,125.
    - Search drove the most clicks in October.
    - Signups totalled 6,045 in October versus 6,478 a month earlier.
    - Affiliate clicks went up 20% while spend went down 4%.
    - Search signups grew 12.5% in October.
    - Email had more signups than Social in October.
    - Social spend was cut by 6,000, and its signups fell too.
    - Affiliate was the second biggest channel by spend in October.
  misjudged:
    - Social spend was cut by 6,000, and its signups fell too.
- tables: |
    CREATE TABLE b (支行 TEXT, 存款余额 NUMERIC, 贷款余额 NUMERIC, 不良率 NUMERIC, 新增客户 INTEGER, 存款目标 NUMERIC);
    INSERT INTO b VALUES ('城东支行',1860000000,1420000000,0.012,3260,1800000000),('城西支行',1240000000,1510000000,0.021,2140,1400000000),('高新支行',2350000000,1180000000,0.008,4870,2200000000),('江北支行',790000000,640000000,0.016,1090,850000000);
  queries: ["SELECT * FROM b ORDER BY 存款余额 DESC"]
  holds:
    - 全行存款余额 62.4 亿元，其中高新支行 23.5 亿元，占比 37.7%。
    - 城西支行存款 12.4 亿，距目标还有 1.6 亿的缺口。
    - 城西支行不良率 2.1%，是高新支行的 2.6 倍。
    - 贷款规模最大的是城西支行（15.1 亿）。
    - 高新和城东两家支行超额完成存款目标。
    - 江北支行各项规模均最小，新增客户仅 1,090 户。
    - 城东支行存款目标完成率 103.3%。
    - 高新支行资产质量最好，不良率只有 0.8%。
    - 城东支行新增客户比城西支行多 52%。
  fails:
    - 高新支行贷款余额 23.5 亿元。
    - 城西支行存款超出目标 1.6 亿。
    - 江北支行不良率最高，为 1.6%。
    - 贷款规模最大的是城东支行（14.2 亿）。
    - 城西支行完成了存款目标。
    - 城东支行不良率高于江北支行。
    - 高新支行存款目标完成率 103.3%。
    - 城西支行新增客户比城东支行多 52%。
    - 新增客户排名第二的是城西支行，为 2,140 户。
    - 全行贷款余额 62.4 亿元。
- tables: |
    CREATE TABLE f (route TEXT, flights INTEGER, passengers INTEGER, avg_delay_min NUMERIC, load_factor NUMERIC);
    INSERT INTO f VALUES ('Paris',420,63800,14.2,0.87),('Madrid',310,49100,9.6,0.91),('Rome',280,38900,21.5,0.79),('Berlin',190,24300,11.8,0.74),('Oslo',96,10700,6.4,0.68);
  queries: ["SELECT * FROM f ORDER BY passengers DESC"]
  holds:
    - Paris is our busiest route, with 63,800 passengers on 420 flights.
    - Rome suffers the worst delays, averaging 21.5 minutes.
    - Madrid flies fullest, at a 91% load factor.
    - The top three routes carry 81% of passengers.
    - Load factors range from 68% in Oslo to 91% in Madrid.
    - Berlin carried less than half as many passengers as Madrid.
    - Oslo and Berlin combined (35,000 passengers) are still smaller than Rome.
    - All five routes have a load factor above 65%.
  fails:
    - Madrid is our busiest route, with 49,100 passengers.
    - Paris suffers the worst delays, averaging 14.2 minutes.
    - The top two routes carry 81% of passengers.
    - Load factors range from 68% in Berlin to 91% in Madrid.
    - All five routes have a load factor above 70%.
    - Rome operated 310 flights, ahead of Madrid's 280.
    - Berlin has the shortest delays, at 11.8 minutes.
    - Paris carried 14,700 fewer passengers than Madrid.
    - Oslo's average delay is over 10 minutes.
    - Rome is the third busiest, behind Paris and Berlin.
  misjudged:
    - Rome is the third busiest, behind Paris and Berlin.
