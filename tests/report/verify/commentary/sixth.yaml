# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE orders (id INTEGER, placed DATE, category TEXT, amount REAL, returned INTEGER);
    INSERT INTO orders VALUES (1,'2026-09-04','Shoes',48200,310),(2,'2026-10-04','Shoes',61450,488),(3,'2026-09-09','Bags',35900,72),(4,'2026-10-11','Bags',33028,66),(5,'2026-09-20','Outerwear',21750,95),(6,'2026-10-21','Outerwear',54375,190);
  queries: ["SELECT category, SUM(CASE WHEN placed < '2026-10-01' THEN amount END) AS sep_sales, SUM(CASE WHEN placed >= '2026-10-01' THEN amount END) AS oct_sales, SUM(returned) AS returns FROM orders WHERE placed >= '2026-09-01' AND placed < '2026-11-01' GROUP BY 1 ORDER BY oct_sales DESC"]
  holds:
    - Outerwear caught fire as the weather turned, up 150% to 54,375 in October.
    - Shoes stayed on top with 61,450 in October, a tidy 13,250 better than September.
    - Bags was the lone disappointment, easing 8%.
    - October sales reached 148,853 in total, against 105,850 in September.
    - Shoes generate a worrying 798 returns, 65% of the lot.
    - Outerwear 10 月销售额是 9 月的 2.5 倍。
    - Bags 从 9 月的 35900 降到了 10 月的 33028。
    - In September, Outerwear was still the smallest category, at 21,750.
  fails:
    - Shoes sold 48,200 in October.
    - Bags grew 8%.
    - Outerwear had 798 returns.
    - Outerwear led October with 54,375.
    - October sales totalled 184,853.
    - Shoes was up 150%.
    - Bags 10 月销售额为 35900。
- tables: |
    CREATE TABLE calls (day DATE, hour INTEGER, calls INTEGER, abandoned INTEGER, wait_s REAL);
    INSERT INTO calls VALUES ('2026-11-17',9,412,21,38),('2026-11-17',10,655,72,96),('2026-11-17',11,590,47,71),('2026-11-17',12,388,58,124),('2026-11-17',13,301,12,29);
  queries: ["SELECT hour, SUM(calls) AS calls, SUM(abandoned) AS abandoned, AVG(wait_s) AS avg_wait_seconds FROM calls WHERE day = '2026-11-17' GROUP BY hour ORDER BY hour"]
  holds:
    - Yesterday the desk took 2,346 calls, and 210 callers gave up.
    - The rush came at 10 am, with 655 calls.
    - Waits were worst at noon, stretching to 124 seconds.
    - The overall abandonment rate was 9.0%.
    - 昨天 10 点是高峰，来电 655 通，放弃 72 通。
    - Hour 13 was calm, with a 29 second wait and only 12 abandoned calls.
  fails:
    - Yesterday the desk took 2,436 calls.
    - Hour 11 had 655 calls.
    - At hour 10 there were 72 calls.
    - In total, 2,346 calls were abandoned.
    - Last week we took 2,346 calls.
  misjudged:
    - In total, 2,346 calls were abandoned.
- tables: |
    CREATE TABLE schools (school TEXT, district TEXT, students INTEGER, math REAL, reading REAL, absence REAL);
    INSERT INTO schools VALUES ('Lincoln High','North',1480,72.4,78.1,0.062),('Roosevelt High','South',2115,64.9,69.3,0.118),('Kennedy Academy','North',640,88.2,85.6,0.031),('Franklin Prep','East',925,79.5,86.9,0.047),('Hoover Tech','South',1210,70.1,61.8,0.094);
  queries: ["SELECT school, district, students, math AS math_score, reading AS reading_score, absence AS absence_rate FROM schools ORDER BY math DESC"]
  holds:
    - Kennedy Academy sets the bar in math at 88.2, a yawning 23.3 points clear of Roosevelt High.
    - Franklin Prep narrowly takes the reading crown with 86.9.
    - Roosevelt High is both the largest school (2,115 students) and the one with the worst absence rate (11.8%).
    - South educates 3,325 of our 6,370 students.
    - Hoover Tech is an oddity, stronger in math (70.1) than in reading (61.8).
    - Lincoln High sits mid-table, third in math with 72.4.
    - Kennedy Academy 的缺勤率最低，仅 3.1%。
    - The average math score across schools is 75.0.
    - Kennedy has just 640 students.
  fails:
    - Franklin Prep scored 88.2 in math.
    - Lincoln High's reading score is 72.4.
    - Kennedy Academy has the highest reading score.
    - Hoover Tech has an absence rate of 11.8%.
    - North has 3,325 students.
    - Lincoln High is second in math.
    - Roosevelt High scored 23.3 points higher than Kennedy Academy in math.
    - Hoover Tech 的 students 不是 1210。
- tables: |
    CREATE TABLE cash (月份 TEXT, 回款 REAL, 支出 REAL, 应收余额 REAL, 逾期客户数 INTEGER);
    INSERT INTO cash VALUES ('2026-07',18600000,16900000,52400000,14),('2026-08',15200000,17800000,56100000,19),('2026-09',22750000,18100000,51300000,16),('2026-10',17400000,19600000,58900000,27);
  queries: ["SELECT 月份, 回款, 支出, 回款 - 支出 AS 净现金流, 应收余额, 逾期客户数 FROM cash ORDER BY 1"]
  holds:
    - 10 月回款 1740 万，较 9 月锐减 23.5%，现金流再度转负，净流出 220 万。
    - 支出连续三个月攀升，10 月已达 1960 万。
    - 9 月是唯一的亮点，回款 2275 万，净现金流 465 万。
    - 应收余额堆到了 5890 万，创四个月新高。
    - 逾期客户从 9 月的 16 家猛增到 27 家。
    - 三季度累计回款 5655 万元。
    - 四个月下来，净现金流合计只有 155 万。
    - 8 月支出比回款多了 260 万。
    - Collections in October were ¥17.4M, well shy of September's ¥22.75M.
  fails:
    - 10 月回款 1960 万。
    - 10 月回款环比增长 23.5%。
    - 8 月的净现金流为 465 万。
    - 应收余额在 8 月最高。
    - 9 月逾期客户 27 家。
    - 三季度累计回款 5565 万元。
    - 8 月回款比支出多了 260 万。
    - 10 月支出环比下降。
- tables: |
    CREATE TABLE players (player TEXT, club TEXT, goals INTEGER, assists INTEGER, minutes INTEGER);
    INSERT INTO players VALUES ('Okoye','Rovers',21,4,2520),('Lindqvist','City',17,12,2790),('Da Silva','Rovers',14,9,1890),('Park','United',11,15,2655),('Moreau','City',8,3,960),('Bell','Town',6,1,2100),('Ito','Town',5,7,1400);
  queries: ["SELECT player, club, goals, assists, minutes FROM players ORDER BY goals DESC LIMIT 5"]
  holds:
    - Okoye is running away with the golden boot on 21 goals, four clear of Lindqvist.
    - Park is the chief creator, with 15 assists to go with 11 goals.
    - Moreau has been lethal off the bench, scoring 8 in only 960 minutes.
    - Rovers have two players in the top 5, worth 35 goals between them.
    - Lindqvist has been involved in 29 goals (17 scored, 12 assists).
    - Da Silva 以 14 球排名第三。
    - Okoye averages a goal every 120 minutes.
    - The top 3 have scored 52 goals.
  fails:
    - Lindqvist has 21 goals.
    - Park has 15 goals.
    - Da Silva is second with 14 goals.
    - Okoye has the most assists.
    - Lindqvist has 4 more goals than Okoye.
    - Moreau has not played 960 minutes.
    - The league has seen 71 goals in total.
- tables: |
    CREATE TABLE cloud (month TEXT, service TEXT, cost REAL);
    INSERT INTO cloud VALUES ('2026-09','Compute',182400),('2026-09','Storage',46100),('2026-09','Network',28900),('2026-09','Database',73600),('2026-10','Compute',171456),('2026-10','Storage',48405),('2026-10','Network',67915),('2026-10','Database',75072);
  queries: ["SELECT service, SUM(cost) AS cost FROM cloud WHERE month = '2026-10' GROUP BY 1 ORDER BY 2 DESC", "SELECT service, SUM(cost) AS cost FROM cloud WHERE month = '2026-09' GROUP BY 1 ORDER BY 2 DESC"]
  holds:
    - The October bill landed at $362,848, an unwelcome 9.6% above September's $331,000.
    - Network is the smoking gun, having exploded by $39,015, or 135%.
    - Compute actually got cheaper, down 6% to $171,456.
    - Compute still eats 47% of the October bill.
    - Storage and Database crept up by 5% and 2% respectively.
    - Network 费用从 2.89 万涨到 6.79 万，超过了 Storage。
    - Without Network, October would have cost $294,933.
  fails:
    - Network cost $67,915 in September.
    - Compute rose 6% in October.
    - Storage grew 135%.
    - The October bill was $331,000.
    - Database was the most expensive service in October.
    - Storage and Database rose 2% and 5% respectively.
    - Network 10 月的费用低于 Storage。
