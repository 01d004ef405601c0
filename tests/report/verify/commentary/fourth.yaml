# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE flights (day DATE, route TEXT, flights INTEGER, delayed INTEGER, passengers INTEGER, seats INTEGER);
    INSERT INTO flights VALUES ('2026-10-03','PEK-SHA',620,149,104160,117800),('2026-10-03','CAN-CTU',410,41,58630,73800),('2026-10-03','SZX-HGH',355,110,53960,63900),('2026-10-03','XIY-KMG',190,15,21660,34200);
  queries: ["SELECT route, SUM(flights) AS flights, SUM(delayed) AS delayed_flights, SUM(passengers) AS passengers, SUM(passengers) * 1.0 / SUM(seats) AS load_factor FROM flights WHERE day >= '2026-10-01' AND day < '2026-11-01' GROUP BY route ORDER BY passengers DESC"]
  holds:
    - PEK-SHA is the crown jewel, carrying 104,160 passengers at an 88.4% load factor.
    - SZX-HGH has a punctuality problem, since 110 of its 355 flights (31%) left late.
    - XIY-KMG is flying a lot of empty seats, with a load factor of just 63.3%.
    - In October we operated 1,575 flights, of which 315 were delayed.
    - That is a network-wide delay rate of 20%.
    - CAN-CTU edges out SZX-HGH by 4,670 passengers.
    - PEK-SHA 一条航线就运送了 10.4 万名旅客，占比 43.7%。
    - XIY-KMG 最准点，190 个航班里只有 15 个延误。
    - The typical PEK-SHA departure had 168 people on board.
    - SZX-HGH fills 84.4% of its seats, 5 points more than CAN-CTU.
  fails:
    - CAN-CTU carried 53,960 passengers.
    - PEK-SHA had 620 delayed flights.
    - XIY-KMG's load factor was 79.4%.
    - SZX-HGH carried 4,670 more passengers than CAN-CTU.
    - SZX-HGH had the most delayed flights, with 110.
    - In November, PEK-SHA carried 104,160 passengers.
    - We operated 1,755 flights.
    - PEK-SHA never carried 104,160 passengers.
    - XIY-KMG 有 41 个航班延误。
- tables: |
    CREATE TABLE app (month TEXT, installs INTEGER, mau INTEGER, paying_users INTEGER, arpu REAL, uninstalls INTEGER);
    INSERT INTO app VALUES ('2026-06',84300,412000,12360,1.84,31200),('2026-07',91750,438500,14030,1.97,33800),('2026-08',77400,429900,13760,2.05,40100),('2026-09',120600,486200,14590,1.91,52700),('2026-10',98900,501300,17040,2.26,45300);
  queries: ["SELECT * FROM app ORDER BY month"]
  holds:
    - MAU cracked the half-million mark in October, finishing at 501,300.
    - The September campaign sent installs soaring 55.8% to 120,600.
    - Unfortunately uninstalls spiked too, hitting 52,700 in September.
    - October was the best month yet for monetisation, with ARPU of $2.26 and 17,040 paying users.
    - August was a soft patch, when installs sagged to 77,400 and MAU dipped 2.0%.
    - Since June, MAU is up 89,300, or 21.7%.
    - Net installs in October came to 53,600.
    - 10 月付费用户 17040 人，环比增长 16.8%，付费率升至 3.4%。
    - 三季度累计安装 28.98 万次。
    - Installs eased 18% in October but remain well above July's 91,750.
    - ARPU 在 9 月小幅回落到 1.91，10 月反弹至 2.26。
  fails:
    - MAU was 501,300 in September.
    - Installs dropped 55.8% in September.
    - There were 52,700 installs in September.
    - ARPU was highest in August, at $2.05.
    - Paying users rose 18.6% in October.
    - 10 月付费用户环比下降 16.8%。
    - MAU grew in August.
    - Q3 installs totalled 298,750.
    - July's ARPU was not $1.97.
- tables: |
    CREATE TABLE lines (产线 TEXT, 班次 TEXT, 产量 INTEGER, 不良数 INTEGER, 停机分钟 INTEGER);
    INSERT INTO lines VALUES ('一号线','白班',12400,62,35),('一号线','夜班',10800,119,80),('二号线','白班',9600,38,20),('二号线','夜班',9100,73,45),('三号线','白班',7200,180,150),('三号线','夜班',5400,216,265);
  queries: ["SELECT 产线, 班次, 产量, 不良数, 停机分钟 FROM lines"]
  holds:
    - 全厂总产量 54500 件，不良 688 件，不良率约 1.26%。
    - 三号线夜班问题最突出，停机 265 分钟，不良率高达 4%。
    - 一号线两个班次合计产出 23200 件，撑起了 42.6% 的产量。
    - 夜班的不良数（408）明显多于白班（280）。
    - 二号线白班堪称标杆，只停了 20 分钟，不良品仅 38 件。
    - 三号线一共停机 415 分钟，占全厂的七成。
    - 白班比夜班多生产了 3900 件。
    - 一号线夜班的产量比白班低 12.9%。
  fails:
    - 二号线夜班停机 265 分钟。
    - 三号线白班的不良数为 216。
    - 夜班比白班多生产了 3900 件。
    - 全厂总产量 55400 件。
    - 一号线白班的不良数是 35。
    - 二号线的产量最高。
    - 一号线合计产量 18700 件。
- tables: |
    CREATE TABLE budget (department TEXT, budget REAL, actual REAL);
    INSERT INTO budget VALUES ('Marketing',1800000,2106000),('R&D',4200000,3990000),('Operations',2500000,2575000),('Legal',400000,612000),('IT',950000,874000);
  queries: ["SELECT department, budget, actual, actual - budget AS variance, ROUND(100.0 * (actual - budget) / budget, 1) AS variance_pct FROM budget ORDER BY actual DESC"]
  holds:
    - We overspent by $307K overall, with actuals of $10.16M against a $9.85M budget.
    - Legal blew through its budget by a staggering 53%.
    - Marketing is the largest overrun in dollar terms, at $306,000.
    - R&D came in $210K under budget, and IT saved a further $76K.
    - Operations was essentially on plan, just 3% over.
    - R&D is our biggest line at $3.99M, 39% of all spending.
    - Three departments exceeded their budgets.
    - Legal 实际花了 61.2 万，比预算多出 21.2 万。
    - IT used 92% of its budget.
  fails:
    - R&D came in $210K over budget.
    - Marketing's budget was $2.106M.
    - Legal was 17% over budget.
    - IT exceeded its budget.
    - Operations has the largest budget.
    - Total actual spend was $10.61M.
    - Legal 比预算少了 21.2 万。
- tables: |
    CREATE TABLE stores (store TEXT, country TEXT, sales_2025 REAL, sales_2026 REAL, nps INTEGER);
    INSERT INTO stores VALUES ('Lyon','France',2140000,2461000,54),('Paris','France',5820000,5645400,38),('Munich','Germany',3350000,3618000,61),('Hamburg','Germany',1980000,1683000,-4),('Milan','Italy',2760000,3422400,47);
  queries: ["SELECT * FROM stores ORDER BY sales_2026 DESC"]
  holds:
    - Paris is still the flagship at €5.65M, despite slipping 3% from last year.
    - Milan is on a tear, up 24% to €3.42M.
    - Hamburg is a real concern, with sales down €297K and an NPS of -4.
    - Group sales advanced 4.9%, from €16.05M in 2025 to €16.83M in 2026.
    - France generated €8.11M in 2026, comfortably ahead of Germany's €5.30M.
    - Munich boasts the happiest customers (NPS 61).
    - Milan grew fastest, and Hamburg shrank the most.
    - Lyon 今年销售额 246.1 万欧元，同比增长 15%。
    - Munich outsold Milan by a slim €195,600 in 2026.
  fails:
    - Paris sold €5.82M in 2026.
    - Hamburg's sales rose 15%.
    - Lyon grew 24%.
    - Munich has an NPS of 54.
    - Germany generated €8.11M in 2026.
    - Lyon had the fastest growth.
    - Milan outsold Munich in 2026.
    - Hamburg has an NPS of 4.
