# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE reps (rep TEXT, region TEXT, closed_on DATE, bookings REAL, quota REAL, deals_won INTEGER, deals_lost INTEGER);
    INSERT INTO reps VALUES ('Maria Chen','West','2026-08-15',1482000,1200000,19,11),('Tom Okafor','East','2026-08-15',1105500,1200000,23,25),('Priya Nair','West','2026-08-15',968250,800000,12,4),('Lars Berg','North','2026-08-15',412900,800000,7,21);
  queries: ["SELECT rep, region, bookings, quota, deals_won, deals_lost FROM reps WHERE closed_on >= '2026-07-01' AND closed_on < '2026-10-01' ORDER BY bookings DESC"]
  holds:
    - Maria Chen had a monster Q3, booking $1.48M, or 123.5% of quota.
    - Lars Berg struggled badly, finishing $387,100 short of his $800K quota.
    - As a team we landed at $3.97M, a whisker under the $4M quota.
    - Priya Nair wins 75% of her deals, by far the best strike rate on the team.
    - Tom Okafor closed the most deals (23) but also lost 25.
    - West carried the quarter with $2.45M, 61.7% of bookings.
    - Maria Chen's average deal was worth $78,000, compared with about $48,000 for Tom Okafor.
    - Two of the four reps beat quota.
    - Tom Okafor missed quota by 7.9%.
    - Maria Chen 三季度签约 148.2 万，超额完成 28.2 万。
    - Last quarter the team won 61 deals and lost just as many.
  fails:
    - Tom Okafor booked $1.48M.
    - Lars Berg exceeded quota by $387,100.
    - Priya Nair won 4 deals.
    - Maria Chen's quota was $1.48M.
    - East brought in $2.45M.
    - In Q2, Maria Chen booked $1.48M.
    - Maria Chen won the most deals.
    - Tom Okafor beat his quota.
    - Priya Nair reached 123.5% of quota.
    - Team bookings came to $3.79M.
  misjudged:
    - Priya Nair wins 75% of her deals, by far the best strike rate on the team.
- tables: |
    CREATE TABLE power (month TEXT, solar_mwh REAL, wind_mwh REAL, downtime_hours REAL);
    INSERT INTO power VALUES ('2026-05-01',8420.5,11230.0,14.5),('2026-06-01',9875.2,8940.7,9.0),('2026-07-01',10310.8,7215.3,41.5),('2026-08-01',9640.1,7888.9,12.0),('2026-09-01',7355.6,10472.4,6.5),('2026-10-01',5120.3,13964.2,18.0);
  queries: ["SELECT month, solar_mwh, wind_mwh, downtime_hours FROM power ORDER BY month"]
  holds:
    - Solar crested in July at 10,311 MWh and has since halved to 5,120 MWh.
    - Wind roared back in October, up a third on September to 13,964 MWh.
    - July was marred by 41.5 hours of downtime, 41% of the six-month total of 101.5.
    - Over the summer (June to August) solar produced 29,826 MWh.
    - In October, wind out-generated solar by 8,844 MWh.
    - Combined output in October was 19,084.5 MWh.
    - September was the smoothest month, losing only 6.5 hours.
    - Solar has now fallen for three straight months.
    - 10 月风电发电量 13964 兆瓦时，创半年新高，光伏则环比下滑 30.4%。
    - Wind averaged 9,952 MWh a month.
    - Downtime nearly tripled last month, to 18 hours from 6.5.
  fails:
    - Solar peaked in June at 9,875 MWh.
    - Wind fell 33% in October.
    - Solar produced 13,964 MWh in October.
    - August saw 41.5 hours of downtime.
    - Wind generated 10,472 MWh in October.
    - Solar rose in September.
    - Downtime totalled 110.5 hours.
    - In July, wind was higher than solar.
    - 7 月的 downtime 是 14.5 小时。
- tables: |
    CREATE TABLE courses (课程 TEXT, 报名人数 INTEGER, 完课人数 INTEGER, 退费金额 REAL, 收入 REAL, 评分 REAL);
    INSERT INTO courses VALUES ('Python 入门',5240,3406,41900,1042760,4.6),('数据分析实战',3180,2544,19080,1268820,4.8),('AI 绘画',7650,2295,198900,757350,3.9),('商务英语',1420,994,8500,850580,4.4);
  queries: ["SELECT 课程, 报名人数, 完课人数, 完课人数 * 1.0 / 报名人数 AS 完课率, 收入, 退费金额, 评分 FROM courses ORDER BY 收入 DESC"]
  holds:
    - 数据分析实战是当之无愧的王牌，收入 126.9 万元，完课率 80%，评分 4.8，三项均居首位。
    - AI 绘画靠低价吸引了 7650 人报名，但只有三成学完。
    - AI 绘画的退费高达 19.89 万元，占全部退费的 74%，值得警惕。
    - 四门课合计报名 17490 人，总收入约 392 万元。
    - 商务英语虽然只有 1420 人报名，却贡献了 85 万元收入，人均 599 元。
    - Python 入门的完课率为 65%，比 AI 绘画高 35 个百分点。
    - 整体完课率为 52.8%。
    - 从收入看，Python 入门以 104.3 万元排在第二。
    - AI 绘画有 5355 人中途放弃。
    - 数据分析实战比 Python 入门少 2060 人报名，收入反而多出 22.6 万。
    - 评分方面，AI 绘画仅 3.9 分，其余三门都在 4.4 分以上。
  fails:
    - Python 入门的收入为 126.9 万元。
    - AI 绘画的完课人数是 7650。
    - 商务英语的完课率为 80%。
    - 报名人数最多的是 Python 入门。
    - Python 入门的完课率比 AI 绘画低 35 个百分点。
    - 总收入约 329 万元。
    - 商务英语的退费金额是 85 万元。
    - AI 绘画的评分不是 3.9。
    - 商务英语收入垫底。
    - 数据分析实战的收入比 Python 入门少 22.6 万。
- tables: |
    CREATE TABLE ab (variant TEXT, device TEXT, visitors INTEGER, purchases INTEGER, revenue REAL);
    INSERT INTO ab VALUES ('Control','Mobile',40200,1206,66330),('Control','Desktop',19800,990,79200),('Treatment','Mobile',39900,1516,84896),('Treatment','Desktop',20100,965,75270);
  queries: ["SELECT variant, device, visitors, purchases, revenue, ROUND(100.0 * purchases / visitors, 2) AS cvr FROM ab"]
  holds:
    - On Mobile, Treatment converted at 3.8% against 3.0% for Control, a lift of about 27%.
    - Desktop tells a different story, with Treatment slightly behind (4.8% vs 5.0%).
    - Overall, Treatment produced 2,481 purchases to Control's 2,196.
    - That is 285 extra purchases and $14,636 in incremental revenue for Treatment.
    - Each arm got exactly 60,000 visitors.
    - Mobile accounts for two thirds of the visitors.
    - Treatment 在 Mobile 上的收入为 84896，比 Control 高 28%。
    - Control earned $79,200 on Desktop, its best cell.
  fails:
    - On Mobile, Control converted at 3.8%.
    - Treatment had 965 purchases on Mobile.
    - Control produced 2,481 purchases overall.
    - On Desktop, Treatment earned more revenue than Control.
    - Treatment's revenue was 10.1% lower than Control's.
    - Desktop accounts for two thirds of the visitors.
- tables: |
    CREATE TABLE loans (id INTEGER, branch TEXT, grade TEXT, balance REAL, days_past_due INTEGER, issued DATE);
    INSERT INTO loans VALUES (1041,'Leeds','B',250000,45,'2025-03-02'),(1077,'York','C',184500,92,'2025-06-17'),(1102,'Leeds','D',96000,131,'2025-09-30'),(1150,'Hull','C',71250,38,'2026-01-12'),(1163,'York','A',520000,0,'2026-02-01');
  queries: ["SELECT id, branch, grade, balance, days_past_due FROM loans WHERE days_past_due > 30 ORDER BY balance DESC", "SELECT COUNT(*) AS loans, SUM(balance) AS total_balance FROM loans"]
  holds:
    - Four loans are more than 30 days past due, with £601,750 outstanding between them.
    - That is 53.6% of the £1.12M book.
    - Loan 1041 in Leeds is the biggest exposure at £250,000, 45 days late.
    - The most delinquent is loan 1102, a grade D loan now 131 days overdue.
    - Leeds holds £346,000 of the arrears, York £184,500 and Hull £71,250.
    - Two of them have slipped beyond 90 days.
    - Grade C loans add up to £255,750.
  fails:
    - Loan 1077 has a balance of £250,000.
    - Hull is 92 days past due.
    - York holds £346,000.
    - Loan 1150 has the largest balance.
    - The overdue loans total £610,750.
  misjudged:
    - Two of them have slipped beyond 90 days.
