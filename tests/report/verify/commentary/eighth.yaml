# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE logins (day DATE, platform TEXT, version TEXT, sessions INTEGER, timeouts INTEGER);
    INSERT INTO logins VALUES ('2026-11-11','Android','5.2.1',64000,5120),('2026-11-11','iOS','5.2.0',81000,486),('2026-11-12','Web','w88',23500,329);
  queries: ["SELECT platform, SUM(sessions) AS sessions, SUM(timeouts) AS timeouts, 1.0 * SUM(timeouts) / SUM(sessions) AS timeout_rate FROM logins WHERE day >= '2026-11-09' AND day < '2026-11-16' GROUP BY 1 ORDER BY timeouts DESC"]
  holds:
    - Android is plainly the troublemaker, racking up 5,120 timeouts last week.
    - iOS carried the heaviest load (81,000 sessions) and barely blinked, timing out just 0.6% of the time.
    - Of 5,935 timeouts in all, 86.3% came from Android.
    - Android's timeout rate of 8.0% is more than 13 times that of iOS.
    - Web muddled through with 329 timeouts in 23,500 sessions.
    - Android 超时率飙到 8%，远高于 Web 的 1.4%。
    - 上周三个平台共有 16.85 万次会话。
    - Android had 4,634 more timeouts than iOS.
    - Android tops the list, iOS is second and Web third.
  fails:
    - iOS had 5,120 timeouts.
    - Web had 329 sessions.
    - Web had the lowest timeout rate, at 1.4%.
    - iOS had 4,634 more timeouts than Android.
    - In October, Android had 5,120 timeouts.
    - Android didn't have 5,120 timeouts.
    - Web 的超时率为 8%。
    - There were 5,395 timeouts in all.
- tables: |
    CREATE TABLE hiring (month TEXT, applicants INTEGER, interviews INTEGER, offers INTEGER, hires INTEGER, plan INTEGER);
    INSERT INTO hiring VALUES ('2026-07',1840,212,38,29,30),('2026-08',1395,167,31,26,30),('2026-09',2610,298,57,44,35),('2026-10',2280,251,46,32,40);
  queries: ["SELECT month, applicants, interviews, offers, hires, plan AS hiring_target FROM hiring ORDER BY month"]
  holds:
    - September was a bumper month, with 2,610 applicants, up a whopping 87% on August.
    - We made 44 hires in September, 9 more than the target.
    - October cooled off, and hires slid 27% to 32.
    - From July to October we interviewed 928 people and hired 131.
    - October landed at 80% of its hiring target.
    - Offer acceptance was softest in October, when 32 of 46 offers were taken up.
    - 9 月共发出 57 个 offer，是四个月里最多的。
    - 10 月的申请人数回落到 2280 人，环比减少 12.6%。
    - On average we received about 2,030 applicants a month.
    - Q3 brought 99 hires against a target of 95.
  fails:
    - We made 57 hires in September.
    - Applicants rose 12.6% in October.
    - August had 212 interviews.
    - Hires peaked in October, at 32.
    - Hires exceeded the target in October.
    - From July to October we made 113 hires.
    - 8 月的 applicants 不是 1395。
    - Offers fell 84% in September.
- tables: |
    CREATE TABLE books (title TEXT, author TEXT, copies INTEGER, price REAL, pages INTEGER);
    INSERT INTO books VALUES ('Catch-22','Heller',18400,11.99,453),('Fahrenheit 451','Bradbury',26150,9.5,194),('Dune','Herbert',41300,14.25,688),('Emma','Austen',7800,6.99,474),('Beloved','Morrison',12950,13.0,324);
  queries: ["SELECT title, author, copies AS copies_sold, price, pages FROM books WHERE pages > 150 ORDER BY copies DESC"]
  holds:
    - Dune is the runaway bestseller with 41,300 copies, despite being a 688-page doorstop.
    - Fahrenheit 451 comes second, shifting 26,150 copies at $9.50.
    - Emma props up the table with a meagre 7,800.
    - Among books over 150 pages, Catch-22 ranks third with 18,400 copies.
    - The five titles moved 106,600 copies between them.
    - Dune outsold Fahrenheit 451 by 15,150 copies.
    - Emma 是最便宜的一本，只要 6.99 美元。
  fails:
    - Beloved sold 18,400 copies.
    - Emma has 7,800 pages.
    - Catch-22 ranks second with 18,400 copies.
    - Beloved has the highest price.
    - Fahrenheit 451 sold 15,150 more copies than Dune.
    - Dune costs $15.25.
- tables: |
    CREATE TABLE live (主播 TEXT, 场次 INTEGER, 观看人数 INTEGER, 成交额 REAL, 退货额 REAL, 日期 DATE);
    INSERT INTO live VALUES ('小雨',22,1860000,9320000,1398000,'2026-10-15'),('阿杰',18,2410000,7150000,2288000,'2026-10-15'),('琪琪',26,940000,4280000,385200,'2026-10-15'),('老周',9,310000,2760000,165600,'2026-10-15');
  queries: ["SELECT 主播, SUM(场次) AS 场次, SUM(观看人数) AS 观看人数, SUM(成交额) AS 成交额, SUM(退货额) AS 退货额, SUM(退货额) / SUM(成交额) AS 退货率 FROM live WHERE 日期 >= '2026-10-01' AND 日期 < '2026-11-01' GROUP BY 主播 ORDER BY 成交额 DESC"]
  holds:
    - 小雨是 10 月的带货一姐，22 场直播卖了 932 万元。
    - 阿杰人气最旺，吸引了 241 万人观看，可惜退货率高达 32%。
    - 四位主播合计成交 2351 万元，小雨一人就占了 39.6%。
    - 老周播得最少，只有 9 场，场均成交额却有 30.7 万。
    - 琪琪最勤快，全月开播 26 场。
    - 扣掉退货后，小雨的净成交额为 792.2 万。
    - 小雨的成交额比阿杰高出 30.3%。
    - 整体退货率为 18%，主要是被阿杰拖累的。
  fails:
    - 阿杰的成交额为 932 万元。
    - 琪琪的退货率为 32%。
    - 小雨的观看人数最多。
    - 阿杰的成交额比小雨高 217 万。
    - 9 月小雨成交 932 万元。
    - 老周的退货额是 276 万。
    - 四位主播合计成交 2531 万元。
    - 琪琪的成交额排名第二。
- tables: |
    CREATE TABLE farms (crop TEXT, year INTEGER, hectares REAL, tonnes REAL);
    INSERT INTO farms VALUES ('Wheat',2025,1200,9600),('Wheat',2026,1150,7590),('Barley',2025,640,4160),('Barley',2026,700,4760),('Rapeseed',2025,410,1435),('Rapeseed',2026,380,1216);
  queries: ["SELECT crop, year, hectares, tonnes, tonnes / hectares AS yield FROM farms ORDER BY 1, 2"]
  holds:
    - The drought hammered Wheat, whose harvest collapsed 20.9% to 7,590 tonnes.
    - Barley bucked the trend, adding 600 tonnes.
    - Wheat yield withered from 8.0 in 2025 to 6.6 in 2026.
    - The 2026 harvest came to 13,566 tonnes, 10.7% below 2025.
    - Rapeseed is a sideshow at 380 hectares this year.
    - Barley 今年种了 700 公顷，比去年多 60 公顷。
    - In 2026 Barley had the highest yield, at 6.8.
  fails:
    - Wheat produced 9,600 tonnes in 2026.
    - Barley tonnes fell 14.4% in 2026.
    - Rapeseed covered 1,216 hectares in 2026.
    - Wheat's yield rose in 2026.
    - Barley had the most hectares in 2026.
    - Rapeseed produced 4,760 tonnes in 2026.
