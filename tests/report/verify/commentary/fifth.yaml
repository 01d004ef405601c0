# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE stays (night DATE, hotel TEXT, rooms_sold INTEGER, rooms INTEGER, revenue REAL, cancellations INTEGER);
    INSERT INTO stays VALUES ('2026-10-10','Harbour View',5270,6200,1159400,312),('2026-10-10','Old Town',2976,3720,461280,268),('2026-10-10','Airport Inn',6045,9300,574275,907),('2026-10-10','Lakeside',1116,2480,290160,45);
  queries: ["SELECT hotel, SUM(rooms_sold) AS room_nights, 1.0 * SUM(rooms_sold) / SUM(rooms) AS occupancy, SUM(revenue) AS revenue, SUM(cancellations) AS cancellations FROM stays WHERE night BETWEEN '2026-10-01' AND '2026-10-31' GROUP BY 1 ORDER BY revenue DESC"]
  holds:
    - Harbour View had a glorious October, raking in $1.16M at 85% occupancy.
    - The portfolio turned over $2.49M on 15,407 room nights.
    - Airport Inn shifts the most room nights (6,045), albeit at a bargain $95 a night.
    - Cancellations are an Airport Inn problem, with 907 of the 1,532.
    - Lakeside sat more than half empty, at 45% occupancy.
    - Old Town quietly chipped in $461K, about 19% of revenue.
    - Harbour View earned twice as much as Airport Inn.
    - Lakeside 入住率只有 45%，但取消最少，仅 45 单。
    - Harbour View 10 月营收 115.9 万，比 Old Town 多 69.8 万。
    - No hotel filled more than 85% of its rooms.
  fails:
    - Old Town brought in $574K.
    - Harbour View had 5,270 cancellations.
    - Airport Inn ran at 80% occupancy.
    - Harbour View sold the most room nights.
    - In September, Harbour View made $1.16M.
    - Old Town earned $113K more than Airport Inn.
    - Total revenue was $2.94M.
    - Lakeside did not have 45 cancellations.
    - Old Town 的营收排名第二。
- tables: |
    CREATE TABLE ci (week DATE, builds INTEGER, failed INTEGER, flaky INTEGER, median_minutes REAL);
    INSERT INTO ci VALUES ('2026-10-12',1840,147,61,11.2),('2026-10-19',1925,173,84,11.9),('2026-10-26',2210,354,212,16.4),('2026-11-02',2075,228,118,13.1),('2026-11-09',2160,130,43,9.8);
  queries: ["SELECT week, builds, failed, flaky, median_minutes, ROUND(100.0 * failed / builds, 1) AS failure_pct FROM ci ORDER BY week"]
  holds:
    - The week of October 26 was a nightmare, with 354 failed builds, or 16% of all runs.
    - Last week the failure rate was down to 6.0%, the lowest in five weeks.
    - Flaky tests have plunged from a peak of 212 to just 43.
    - Builds now finish in a median of 9.8 minutes, 3.3 minutes quicker than the week before.
    - Across the period we ran 10,210 builds, and 1,032 failed.
    - 上周共构建 2160 次，失败 130 次，失败率比前一周下降 5 个百分点。
    - In the week of Nov 2, flaky tests were behind roughly half of the 228 failures.
    - Build volume hovers around 2,000 a week.
  fails:
    - Last week 228 builds failed.
    - The failure rate rose to 6.0% last week.
    - In the week of October 19 there were 212 flaky tests.
    - Last week there were 43 failed builds.
    - We ran 10,120 builds in total.
    - The failure rate was highest in the week of November 2.
    - 上周失败率比前一周上升 5 个百分点。
- tables: |
    CREATE TABLE sales (省份 TEXT, 本月销量 INTEGER, 上月销量 INTEGER, 目标 INTEGER, 经销商数 INTEGER);
    INSERT INTO sales VALUES ('广东省',8640,7200,8000,54),('浙江省',6120,6800,7200,36),('四川省',4830,4200,4600,42),('山东省',3990,4200,5000,38),('云南省',1260,900,1200,9);
  queries: ["SELECT 省份, 本月销量, 上月销量, 目标, 经销商数 FROM sales ORDER BY 本月销量 DESC"]
  holds:
    - 广东一骑绝尘，本月卖出 8640 台，环比大涨 20%，目标完成率 108%。
    - 浙江有些掉链子，销量从 6800 台滑到 6120 台，离目标还差 1080 台。
    - 五省合计 24840 台，较上月增加 1540 台。
    - 云南基数小，但增速最快，达到 40%。
    - 山东只完成了目标的八成。
    - 浙江的单店效率最高，每家经销商平均卖 170 台。
    - 四川反超山东，以 4830 台位列第三。
    - 广东和浙江两省占了近六成的销量。
    - Guangdong sold 8,640 units this month, a stellar result.
  fails:
    - 浙江本月销量 8640 台。
    - 浙江销量环比增长 10%。
    - 广东的目标是 8640 台。
    - 四川有 38 家经销商。
    - 山东超额完成目标 1010 台。
    - 广东增速最快。
    - 五省本月合计 24480 台。
    - 山东本月销量位列第三。
- tables: |
    CREATE TABLE donations (year INTEGER, source TEXT, amount REAL, donors INTEGER);
    INSERT INTO donations VALUES (2024,'Individuals',1240000,8300),(2024,'Corporate',860000,42),(2024,'Grants',1500000,11),(2025,'Individuals',1426000,7470),(2025,'Corporate',645000,35),(2025,'Grants',1980000,14);
  queries: ["SELECT year, source, amount, donors FROM donations"]
  holds:
    - We raised a record $4.05M in 2025, 12.5% more than in 2024.
    - Grants did the heavy lifting, leaping by $480K to $1.98M.
    - Corporate giving shrivelled by a quarter, to $645,000.
    - Individuals gave 15% more, even though the number of donors fell 10% to 7,470.
    - In 2025, Grants supplied 49% of income, up from 42% in 2024.
    - The average gift from Individuals was $191 in 2025.
    - 2025 年 Corporate 捐款 64.5 万，同比减少 21.5 万。
    - Over the two years, Corporate contributed $1.5M.
  fails:
    - We raised $4.05M in 2024.
    - Corporate giving grew 25% in 2025.
    - Individuals gave $1.98M in 2025.
    - Grants had 35 donors in 2025.
    - Individuals was the largest source by amount in 2025.
    - Grants rose 23% in 2025.
    - The number of donors among Individuals rose in 2025.
- tables: |
    CREATE TABLE inv (sku TEXT, product TEXT, on_hand INTEGER, weekly_sales INTEGER, unit_cost REAL);
    INSERT INTO inv VALUES ('A-100','Desk Lamp',1840,115,12.5),('A-220','Office Chair',96,64,88.0),('B-310','Monitor Arm',410,82,31.2),('C-045','Cable Tray',5200,40,4.1),('C-900','Standing Desk',18,27,246.0);
  queries: ["SELECT sku, product, on_hand, weekly_sales, ROUND(1.0 * on_hand / weekly_sales, 1) AS weeks_of_cover, on_hand * unit_cost AS stock_value FROM inv ORDER BY weeks_of_cover"]
  holds:
    - Standing Desk is about to run dry, with 18 left and 27 selling each week.
    - Office Chair (A-220) has only 1.5 weeks of cover.
    - At the other extreme, we are drowning in Cable Tray, with 5,200 units, enough for 130 weeks.
    - Stock on hand is worth $69,988 in total, a third of it in Desk Lamp.
    - Desk Lamp is the fastest mover at 115 a week.
    - Cable Tray 积压严重，库存价值 21320 元。
    - Monitor Arm looks comfortable, holding 410 units, or five weeks of cover.
  fails:
    - Office Chair has 18 on hand.
    - Desk Lamp has 5 weeks of cover.
    - Cable Tray has the highest stock value.
    - Monitor Arm's weekly sales are 410.
    - Total stock value is $69,898.
    - Standing Desk has more on hand than Office Chair.
