# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE tickets (team TEXT, opened_on DATE, opened INTEGER, resolved INTEGER, escalated INTEGER, hours REAL, csat REAL);
    INSERT INTO tickets VALUES ('Billing','2026-10-05',1240,1178,62,5.4,4.31),('Onboarding','2026-10-09',486,470,9,3.1,4.72),
      ('Integrations','2026-10-12',735,588,141,19.8,3.64),('Security','2026-10-20',112,109,23,8.7,4.48);
  queries: ["SELECT team, SUM(opened) AS opened, SUM(resolved) AS resolved, SUM(escalated) AS escalated, AVG(hours) AS avg_resolution_hours, AVG(csat) AS csat FROM tickets WHERE opened_on >= '2026-10-01' AND opened_on < '2026-11-01' GROUP BY team ORDER BY opened DESC"]
  holds:
    - Billing was swamped last month, fielding 1,240 new tickets, nearly half of the 2,573 opened.
    - Integrations is the sore spot. It closed out only 80% of what came in and needed 19.8 hours on average.
    - Customers love Onboarding, which earned a CSAT of 4.72 and escalated a mere 9 tickets.
    - Of 235 escalations, 141 (60%) originated in Integrations.
    - Security is tiny at 112 tickets, yet about one in five of them got escalated.
    - Integrations takes 14.4 hours longer than Billing to wrap up a case.
    - The backlog grew by 228 tickets across the four teams.
    - Onboarding was quickest at 3.1 hours, while Integrations was more than six times slower.
    - Billing resolved 1,178 tickets, twice as many as Integrations.
    - 10 月 Billing 团队共收到 1240 张工单，解决了 1178 张，解决率 95%。
    - Integrations 的满意度垫底，只有 3.64 分，平均要花 19.8 小时。
    - Integrations had the lowest CSAT (3.64) and the most escalations (141).
  fails:
    - Billing opened 1,178 tickets.
    - Onboarding earned a CSAT of 4.48.
    - Security escalated 62 tickets.
    - Of 253 escalations, 141 originated in Integrations.
    - Billing takes 14.4 hours longer than Integrations.
    - In September, Billing opened 1,240 tickets.
    - Security had the highest CSAT, at 4.48.
    - Integrations did not escalate 141 tickets.
    - Onboarding 的平均处理时长为 19.8 小时。
    - Integrations accounts for 48.2% of opened tickets.
- tables: |
    CREATE TABLE 门店月报 (月份 TEXT, 门店 TEXT, 销售额 REAL, 客流 INTEGER, 毛利 REAL);
    INSERT INTO 门店月报 VALUES ('2026-08','静安店',2863000,41200,973400),('2026-09','静安店',2715500,39850,896100),('2026-10','静安店',3120800,45930,1092300),
      ('2026-08','徐汇店',1942700,30110,602200),('2026-09','徐汇店',2088400,32740,668300),('2026-10','徐汇店',1876900,29460,544300),
      ('2026-08','浦东店',1204600,17880,457700),('2026-09','浦东店',1398200,20150,545300),('2026-10','浦东店',1655300,23720,662100);
  queries: ["SELECT 月份, 门店, 销售额, 客流, 毛利 FROM 门店月报 ORDER BY 月份, 销售额 DESC"]
  holds:
    - 10 月三家门店合计卖了 665.3 万元，环比增长 7.3%，国庆的拉动相当明显。
    - 静安店依旧是顶梁柱，10 月销售额冲到 312.1 万，占全部门店的 46.9%。
    - 徐汇店 10 月掉队了，销售额环比下滑 10.1%，客流也少了 3280 人次。
    - 浦东店一路走高，从 8 月的 120.5 万涨到 10 月的 165.5 万，累计涨幅 37.4%。
    - 10 月浦东店毛利 66.2 万，已经反超徐汇店的 54.4 万。
    - 浦东店 10 月的毛利率达到 40%，是三家里最高的。
    - 9 月静安店略有回落，销售额比 8 月少了 14.75 万。
    - 8 到 10 月，徐汇店累计销售额 590.8 万元，月均约 197 万。
    - 10 月静安的客流是浦东的 1.9 倍。
    - 徐汇店的高点出现在 9 月（208.8 万），随后回落至 187.7 万。
    - In October, 静安店 pulled in ¥3.12M on footfall of 45,930.
    - 10 月销售额排名：静安店第一，徐汇店第二，浦东店第三。
  fails:
    - 10 月三家门店合计卖了 656.3 万元。
    - 静安店 9 月销售额冲到 312.1 万。
    - 徐汇店 10 月销售额环比增长 10.1%。
    - 浦东店 10 月毛利 54.4 万。
    - 10 月浦东店的销售额为 66.2 万。
    - 10 月徐汇店的毛利高于浦东店。
    - 9 月销售额最高的是徐汇店。
    - 静安店 10 月的客流并非 45930。
    - 浦东店 10 月销售额环比增长 16.1%。
    - 静安店 9 月销售额比 8 月多了 14.75 万。
- tables: |
    CREATE TABLE ads (channel TEXT, spend REAL, clicks INTEGER, signups INTEGER, revenue REAL);
    INSERT INTO ads VALUES ('Search',84200,61500,3075,252600),('Social',56900,98300,1966,96730),('Email',4100,12800,1152,61500),('Affiliate',22750,15400,539,38675),('Podcast',18000,2300,184,14400);
  queries: ["SELECT channel, spend, clicks, signups, revenue, ROUND(revenue / spend, 2) AS roas, ROUND(100.0 * signups / clicks, 1) AS conversion_pct FROM ads ORDER BY revenue DESC"]
  holds:
    - We poured $185,950 into marketing and got $463.9K back, a blended ROAS of 2.49.
    - Email punches far above its weight, returning 15x on a shoestring budget of $4,100.
    - Search remains the workhorse, with $252.6K in revenue (54% of the total) and 3,075 signups.
    - Social attracts the most clicks (98,300) but converts just 2.0% of them.
    - Podcast is underwater, as it cost $18,000 and recouped only $14,400.
    - Each Search signup cost about $27.38, versus $97.83 for Podcast.
    - Search and Social together swallow 76% of spend.
    - Email converts at 9.0%, a full 4 points better than Search.
    - Affiliate and Social both return 1.7 on every dollar.
    - Podcast 是唯一亏钱的渠道，投入 1.8 万美元只收回 1.44 万。
    - The top two channels deliver $349,330 between them.
    - Podcast did not break even, losing $3,600.
  fails:
    - Search spent $252.6K.
    - Social converts at 5.0%.
    - Email brought 1,966 signups.
    - Search attracts the most clicks, at 61,500.
    - Podcast made $3,600 more in revenue than Affiliate.
    - Total spend was $195,850.
    - Email converts 4 points lower than Search.
    - Affiliate ranks third by revenue.
    - Search and Social together make up 67% of spend.
    - Email 的收入为 4100 美元。
- tables: |
    CREATE TABLE daily (day DATE, dau INTEGER, crashes INTEGER, p95_ms INTEGER);
    INSERT INTO daily VALUES ('2026-11-09',48210,131,412),('2026-11-10',49875,127,405),('2026-11-11',63940,588,1290),('2026-11-12',52330,244,640),('2026-11-13',50120,139,431),('2026-11-14',41760,98,388),('2026-11-15',40295,91,379);
  queries: ["SELECT day, dau, crashes, p95_ms FROM daily ORDER BY day"]
  holds:
    - Traffic spiked on November 11, when DAU hit 63,940, up 28% on the day before.
    - Crashes exploded to 588 on Nov 11, more than four times the previous day's 127.
    - Latency was back under control by November 13, at 431 ms.
    - We logged 1,418 crashes last week, and 41% of them fell on a single day.
    - DAU averaged roughly 49,500 over the week.
    - The weekend was quiet as usual, with DAU bottoming out at 40,295 on Nov 15.
    - 11 月 11 日 p95 延迟飙到 1290 毫秒，次日回落到 640 毫秒。
    - 11 月 12 日崩溃数降至 244 次，比前一天减少 58.5%。
    - Between Nov 11 and Nov 15, DAU shed 23,645 users.
    - On 10 November the app was healthy, with 127 crashes among 49,875 users.
  fails:
    - DAU hit 63,940 on November 12.
    - Crashes fell to 588 on Nov 11.
    - We logged 1,481 crashes last week.
    - DAU peaked on November 10.
    - On Nov 13 there were 431 crashes.
    - DAU dropped 28% on November 11.
    - 11 月 14 日崩溃 91 次。
    - DAU averaged roughly 52,500 over the week.
  misjudged:
    - We logged 1,418 crashes last week, and 41% of them fell on a single day.
- tables: |
    CREATE TABLE staff (dept TEXT, year INTEGER, headcount INTEGER, leavers INTEGER, payroll REAL);
    INSERT INTO staff VALUES ('Engineering',2024,180,14,27000000),('Engineering',2025,214,26,33170000),('Sales',2024,95,21,10450000),('Sales',2025,88,29,10120000),('Finance',2024,24,2,2880000),('Finance',2025,27,1,3375000);
  queries: ["SELECT dept, year, headcount, leavers, payroll FROM staff ORDER BY dept, year", "SELECT year, SUM(headcount) AS headcount FROM staff GROUP BY year"]
  holds:
    - Headcount climbed from 299 in 2024 to 329 in 2025, a healthy 10% expansion.
    - Engineering did nearly all the hiring, adding 34 people to reach 214.
    - Sales went the other way, shrinking by 7 to 88.
    - Attrition in Sales is alarming, with 29 leavers in 2025, or 33% of the team.
    - Engineering payroll ballooned 22.9% year over year to $33.2M.
    - Finance lost a single employee in 2025, down from 2 the year before.
    - Payroll per head in Engineering was $155,000 in 2025.
    - 2025 年 Engineering 占总人数的 65%，薪酬支出 3317 万。
  fails:
    - Headcount fell 10% in 2025.
    - Engineering had 214 people in 2024.
    - Sales grew by 7 to 88 in 2025.
    - Finance had 29 leavers in 2025.
    - Engineering had the most leavers in 2025.
    - Sales payroll was $10.45M in 2025.
    - Engineering 2025 年的 payroll 同比下降 22.9%。
