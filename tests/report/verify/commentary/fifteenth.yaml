# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE t (route TEXT, passengers INTEGER, seats INTEGER, ticket_revenue NUMERIC, delayed_flights INTEGER, on_time_rate REAL);
    INSERT INTO t VALUES ('Lisbon',64200,72000,9951000,84,0.882),('Oslo',38900,54000,7391000,131,0.764),('Athens',51750,57500,6727500,59,0.901),('Dublin',27300,42000,2457000,102,0.715),('Vienna',45100,55000,8118000,47,0.934);
  queries: ["SELECT * FROM t"]
  holds:
    - Lisbon anchors the network, carrying 64,200 passengers and earning €9.95M.
    - Athens filled 90% of its seats, the best load factor of any route.
    - Dublin flew 14,700 empty seats.
    - Vienna is the most punctual route (93.4% on time), while Dublin is the least (71.5%).
    - Oslo and Dublin between them racked up 233 delayed flights, 55% of the network total.
    - Despite carrying 6,650 fewer passengers than Athens, Vienna earned €1.39M more.
    - At €190 a passenger, Oslo yields more than twice as much as Dublin (€90).
    - Lisbon's revenue is about four times Dublin's.
    - The three biggest routes carried 161,050 passengers, or 71% of traffic.
    - Punctuality varies widely, from 71.5% on Dublin to 93.4% on Vienna.
    - The gap between the best and worst on-time rates is 21.9 points.
    - Vienna comes second on revenue (€8.12M) but only third on passengers.
    - No route carried fewer passengers than Dublin's 27,300.
    - Three of the five routes have an on-time rate above 85%.
    - Lisbon alone brings in more than a quarter of ticket revenue.
    - Without Lisbon, revenue would be €24.7M.
    - Oslo 的延误航班最多，共 131 班，是 Vienna 的近 3 倍。
    - Oslo's problem is not demand but punctuality, with 131 delayed flights.
    - The typical route carried 45,450 passengers.
    - Dublin sits at the bottom of the table with €2.46M, a mere 7.1% of revenue.
  fails:
    - Athens anchors the network, carrying 64,200 passengers.
    - Lisbon carried 72,000 passengers.
    - Lisbon is the most punctual route, with an on-time rate of 88.2%.
    - Athens carried 6,650 fewer passengers than Vienna.
    - Oslo earned €1.39M more than Athens.
    - Dublin's revenue is about four times Lisbon's.
    - Oslo is second on ticket revenue at €7.39M.
    - Dublin suffered the most delays, with 102 flights affected.
    - Vienna accounts for over half of ticket revenue.
    - Oslo's on-time rate is over 80%.
    - Athens had 47 delayed flights, the fewest.
    - Vienna outperformed Lisbon on revenue by €1.83M.
    - Vienna overtook Lisbon, with 45,100 passengers.
    - Lisbon's passenger count was nowhere near 64,200.
    - Oslo carried twice as many passengers as Athens.
    - Four of the five routes have an on-time rate above 85%.
    - Oslo 的准点率最低，只有 76.4%。
    - Dublin 的旅客量是 Lisbon 的 2.4 倍。
    - Oslo tops the table with €7.39M in revenue.
    - Athens lags Oslo by 12,850 passengers.
  misjudged:
    - Lisbon is the most punctual route, with an on-time rate of 88.2%.
    - Four of the five routes have an on-time rate above 85%.
- tables: |
    CREATE TABLE t (月份 TEXT, 发电量 INTEGER, 上网电量 INTEGER, 运维成本 NUMERIC, 故障次数 INTEGER, 计划发电量 INTEGER);
    INSERT INTO t VALUES ('2026-05',8420000,8167400,612000,14,8000000),('2026-06',9135000,8815300,587500,9,9000000),('2026-07',10260000,9849600,743800,23,9800000),('2026-08',9780000,9437700,698200,17,10200000),('2026-09',7950000,7711500,545900,6,8500000),('2026-10',6840000,6634800,571300,11,6600000);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - 7 月发电量突破千万大关，达 1,026 万度，为近半年之最。
    - 此后发电量连续三个月走低，10 月仅剩 684 万度，较峰值回落 33.3%。
    - 三季度累计发电 2,799 万度，完成计划的 98.2%。
    - 8 月和 9 月均未达成计划，分别差 42 万度和 55 万度。
    - 7 月故障次数猛增至 23 次，运维成本随之攀升 26.6%。
    - 9 月运行最稳定，全月仅 6 次故障。
    - 10 月运维成本不降反升，环比增加 2.54 万元。
    - 半年间共发生故障 80 次，平均每月 13.3 次。
    - 6 月发电量比计划多出 13.5 万度。
    - 10 月发电量只有 7 月的三分之二。
    - 运维成本在 54.59 万至 74.38 万元之间波动。
    - 5 月至 7 月，发电量累计增长 21.9%。
    - 7、8 两月合计故障 40 次，占总数的一半。
    - 10 月发电量虽创新低（684 万度），但仍超计划 3.6%。
    - 8 月上网电量 943.77 万度，比上月减少 41.19 万度。
    - 9 月运维成本压降至 54.59 万元，节省了 15.23 万元。
    - 故障次数从 7 月的 23 次一路降到 9 月的 6 次，降幅达 73.9%。
    - 6 月的 913.5 万度排在第三位。
    - 7 月发电量与上网电量相差 41.04 万度。
    - 没有哪个月的运维成本超过 75 万元。
  fails:
    - 8 月发电量 978 万度，为近半年之最。
    - 8 月运维成本 69.82 万元，创下新高。
    - 9 月发电量跌至 795 万度，创新低。
    - 8 月发电量超计划 42 万度。
    - 6 月发电量未达计划，差 13.5 万度。
    - 7 月运维成本锐减 26.6%。
    - 10 月运维成本节省了 2.54 万元。
    - 7 月上网电量为 1,026 万度。
    - 9 月实际发电量 850 万度。
    - 二季度累计发电 2,799 万度。
    - 8 月故障次数翻倍。
    - 9 月发电量环比攀升 18.7%。
    - 10 月发电量同比下降 14.0%。
    - 6 月故障最少，仅 9 次。
    - 8 月发电量突破 1,000 万度。
    - 平均每月故障 23 次。
    - 5 月运维成本从未达到 61.2 万元。
    - 7 月和 8 月的故障次数分别为 17 次和 23 次。
    - 9 月发电量完成了计划的 104.7%。
    - 发电量逐月上升，10 月达到 684 万度。
  misjudged:
    - 7 月上网电量为 1,026 万度。
- tables: |
    CREATE TABLE t (year INTEGER, line TEXT, premiums NUMERIC, claims_paid NUMERIC, policies INTEGER, underwriting_profit NUMERIC);
    INSERT INTO t VALUES (2024,'Motor',48200000,34700000,61000,2100000),(2025,'Motor',51600000,41800000,63400,-1850000),(2024,'Home',22400000,12300000,44500,3900000),(2025,'Home',25900000,13200000,49800,5350000),(2024,'Travel',6100000,2900000,88000,1240000),(2025,'Travel',5400000,3100000,74600,620000);
  queries: ["SELECT * FROM t"]
  holds:
    - Motor swung from a $2.1M profit in 2024 to a $1.85M loss in 2025.
    - Motor claims ballooned by 20.5%, far outpacing premium growth of 7.1%.
    - Home was the bright spot, lifting premiums 15.6% to $25.9M and adding 5,300 policies.
    - Travel profit halved to $620K.
    - Travel shed 13,400 policies, a 15.2% contraction.
    - Group premiums reached $82.9M in 2025, $6.2M more than the year before.
    - Motor's loss ratio deteriorated from 72.0% to 81.0%.
    - Motor still writes 62% of premiums.
    - Underwriting profit overall fell 43.1% to $4.12M.
    - In 2025 Home paid out 51 cents in claims for every dollar of premium.
    - Home's $5.35M profit more than covered Motor's $1.85M loss.
    - Travel has the most policies (74,600 in 2025) but the smallest premium base ($5.4M).
    - Premiums rose in Motor (+7.1%) and Home (+15.6%) but fell in Travel (-11.5%).
    - The average Motor policy cost $814 in 2025, up from $790.
    - Claims paid increased in all three lines, by $8.2M in total.
    - Home grew fastest, with premiums up $3.5M.
    - Motor 2025 年由盈转亏，亏损 185 万。
    - Home 的保单数同比增长 11.9%，达到 4.98 万件。
    - 2025 premiums were $51.6M for Motor, $25.9M for Home and $5.4M for Travel.
    - Motor premiums were nearly double those of Home in 2025.
  fails:
    - Motor earned an underwriting profit of $1.85M in 2025.
    - Home posted a loss of $5.35M in 2025.
    - Motor premiums ballooned by 20.5%.
    - Travel added 13,400 policies.
    - Home shed 5,300 policies in 2025.
    - Travel premiums advanced 11.5%.
    - Home premiums contracted 15.6%.
    - Travel profit doubled to $620K.
    - Group premiums reached $82.9M in 2024.
    - Home still writes 62% of premiums.
    - Underwriting profit overall improved 43.1%.
    - Motor has the most policies, 63,400 in 2025.
    - Premiums rose in Motor (+15.6%) and Home (+7.1%).
    - Motor grew fastest, with premiums up 7.1%.
    - Motor paid $51.6M in claims in 2025.
    - Home 的保单数同比缩减 11.9%。
    - 2025 premiums were $48.2M for Motor, $25.9M for Home and $5.4M for Travel.
    - Premiums rose in all three lines in 2025.
    - Home premiums were flat at $25.9M in 2024 and 2025.
    - Home premiums were nearly double those of Motor in 2025.
  misjudged:
    - Motor claims ballooned by 20.5%, far outpacing premium growth of 7.1%.
    - Group premiums reached $82.9M in 2024.
    - Home premiums were flat at $25.9M in 2024 and 2025.
- tables: |
    CREATE TABLE t (主播 TEXT, 场次 INTEGER, 观看人数 INTEGER, 成交额 NUMERIC, 退货率 REAL, 佣金 NUMERIC);
    INSERT INTO t VALUES ('林悦',24,1860000,9420000,0.182,753600),('阿杰',31,2540000,7130000,0.265,499100),('苏晴',18,720000,5260000,0.094,526000),('老周',27,1130000,2980000,0.147,178800),('米粒',9,310000,860000,0.311,43000);
  queries: ["SELECT * FROM t ORDER BY 成交额 DESC"]
  holds:
    - 林悦以 942 万元的成交额独占鳌头，比第二名阿杰高出 32.1%。
    - 阿杰人气最旺，累计观看 254 万人，但退货率高达 26.5%。
    - 苏晴只播了 18 场，场均成交却有 29.2 万元。
    - 头部两位主播拿下 64.5% 的成交额。
    - 米粒各项指标均垫底，成交额仅 86 万元，不及林悦的十分之一。
    - 苏晴的退货率不到一成，为全场最低。
    - 佣金总支出约 200 万元，相当于成交额的 7.8%。
    - 老周开播 27 场，比林悦还多 3 场，成交额却只有她的三成左右。
    - 苏晴的佣金（52.6 万元）甚至超过了阿杰（49.91 万元）。
    - 除林悦外，其余四人合计成交 1,623 万元。
    - 退货率方面，米粒（31.1%）和阿杰（26.5%）明显偏高。
    - 五位主播人均成交 513 万元。
    - 林悦、阿杰、苏晴位列前三，成交额依次为 942 万、713 万和 526 万。
    - 阿杰与苏晴的成交额差距为 187 万元。
    - 林悦的佣金率为 8%，低于苏晴的 10%。
    - 米粒的退货率是苏晴的三倍多。
    - 老周的观看人数过百万，成交额却不足 300 万元。
    - 阿杰的成交额没有超过林悦，差了 229 万元。
    - 林悦一人就占了总成交额的 36.7%。
    - 共有 3 位主播成交额超过 500 万元。
  fails:
    - 阿杰以 713 万元的成交额独占鳌头。
    - 林悦观看人数最多，达 186 万人。
    - 阿杰的成交额比林悦高出 32.1%。
    - 老周的退货率 14.7%，为全场最低。
    - 头部两位主播拿下 85.0% 的成交额。
    - 林悦比老周多播 3 场。
    - 阿杰的佣金（49.91 万元）超过了苏晴（52.6 万元）。
    - 苏晴的成交额为 52.6 万元。
    - 苏晴成交额 526 万元，位列次席。
    - 老周成交额 298 万元，排名垫底。
    - 苏晴的退货率是米粒的三倍多。
    - 阿杰的退货率不到两成。
    - 阿杰一人就占了总成交额的 36.7%。
    - 林悦的成交额占比过半。
    - 五位主播人均成交 2,565 万元。
    - 苏晴的成交额反超阿杰 187 万元。
    - 林悦的退货率绝非 18.2%。
    - 共有 4 位主播成交额超过 500 万元。
    - 阿杰的成交额逊色于苏晴，差距为 187 万元。
    - 米粒的退货率最低，为 31.1%。
  misjudged:
    - 共有 4 位主播成交额超过 500 万元。
- tables: |
    CREATE TABLE t (day DATE, calls INTEGER, abandoned INTEGER, avg_wait_seconds REAL, csat REAL);
    INSERT INTO t VALUES ('2026-11-02',4210,295,74.5,4.3),('2026-11-03',3880,194,52.0,4.5),('2026-11-04',3645,146,41.5,4.6),('2026-11-05',5930,890,188.0,3.6),('2026-11-06',4475,358,96.5,4.1),('2026-11-07',2160,65,28.0,4.7);
  queries: ["SELECT * FROM t WHERE day BETWEEN '2026-11-02' AND '2026-11-07' ORDER BY 1"]
  holds:
    - Thursday's outage drove calls to 5,930, 63% above Wednesday.
    - On November 5, 15% of callers hung up, and the average wait stretched past three minutes.
    - CSAT sank a full point to 3.6 on November 5.
    - Waits halved on Friday, to 96.5 seconds.
    - The centre fielded 24,300 calls, of which 1,948 (8.0%) were abandoned.
    - November 7 was the quietest day, with 2,160 calls and the best CSAT (4.7).
    - November 5 alone accounts for 45.7% of abandoned calls.
    - Leaving out November 5, volume averaged 3,674 calls a day.
    - From November 2 to 4, the wait improved from 74.5 to 41.5 seconds.
    - Abandoned calls rose sixfold on November 5, from 146 to 890.
    - 周四的来电量最高，达 5,930 通。
    - 11 月 6 日放弃量回落至 358，但仍高于 11 月 2 日的 295。
    - CSAT never dropped below 3.6.
    - Calls on Nov 3 were 330 lower than the day before.
    - We answered 22,352 calls in all.
  fails:
    - Tuesday's outage drove calls to 5,930.
    - On Friday the wait was 188 seconds.
    - CSAT rose to 3.6 on November 5.
    - November 4 was the quietest day, with 3,645 calls.
    - November 6 alone accounts for 45.7% of abandoned calls.
    - On November 3 callers waited 194 seconds on average.
    - 周三的来电量最高，达 5,930 通。
    - Calls on Nov 3 were 330 higher than the day before.
    - The centre fielded 24,300 calls last week.
    - Calls hit a high of 4,475 on November 6.
    - Calls hit a low of 3,645 on November 4.
    - November 6 was a record day, with 4,475 calls.
    - Calls exceeded 5,000 on November 6.
    - 11 月 6 日放弃量 358，低于 11 月 2 日的 295。
    - The centre fielded 1,948 calls, of which 24,300 were abandoned.
- tables: |
    CREATE TABLE t (club TEXT, members INTEGER, new_joiners INTEGER, leavers INTEGER, monthly_fees NUMERIC, utilisation_pct REAL);
    INSERT INTO t VALUES ('Camden',3420,410,188,188100,78.4),('Brixton',2760,295,342,124200,64.9),('Richmond',1890,122,57,160650,58.2),('Stratford',4150,638,471,161850,86.7);
  queries: ["SELECT * FROM t ORDER BY members DESC"]
  holds:
    - Stratford is the biggest club by some distance, with 4,150 members, 730 more than Camden.
    - Brixton is the only club going backwards, losing 342 members while signing 295.
    - Richmond charges the most per member, $85, compared with $39 at Stratford.
    - The chain has 12,220 members and bills $634,800 a month.
    - Camden generates the highest fees ($188,100) despite being second in membership.
    - Utilisation at Stratford (86.7%) is 28.5 points higher than at Richmond (58.2%).
    - Stratford signed up 638 people, 43.5% of all new joiners.
    - Camden's net growth was 222 members.
    - Stratford has more than double Richmond's membership.
    - Richmond, though the smallest at 1,890 members, bills almost as much as Stratford ($160,650 vs $161,850).
    - Brixton and Stratford are behind 77% of the 1,058 leavers.
    - Leavers equal 12.4% of Brixton's base, against 3.0% at Richmond.
    - Average utilisation across the clubs is 72%.
    - Camden and Stratford both run above 75% utilisation.
    - There is no doubt that Stratford's 471 leavers are a concern.
    - Stratford leads on joiners (638), followed by Camden (410) and Brixton (295).
    - Half of the clubs are under 70% utilised.
    - For every 100 joiners, Richmond sees 47 leavers.
    - Camden 的会员数是 Richmond 的 1.8 倍。
    - Fees at Brixton, at $124,200, are 34% below Camden's.
  fails:
    - Camden is the biggest club, with 3,420 members.
    - Brixton signed 342 new joiners.
    - Stratford generates the highest fees ($161,850).
    - Utilisation at Richmond is 28.5 points higher than at Stratford.
    - Camden signed up 43.5% of all new joiners.
    - Richmond has more than double Stratford's membership.
    - Camden and Brixton both run above 75% utilisation.
    - Stratford leads on joiners (638), followed by Brixton (295) and Camden (410).
    - Fees at Brixton are 34% above Camden's.
    - Brixton is the smallest club at 2,760 members.
    - The chain has 4,150 members.
    - Richmond lost 122 members.
    - Camden has fewer members than Brixton.
    - Camden's utilisation of 78.4% is the best in the chain.
    - Stratford's 471 new joiners are encouraging.
    - Richmond charges $39 per member.
    - Stratford failed to sign 638 new joiners.
    - Brixton's utilisation is close to 80%.
    - Camden 的会员数比 Stratford 多 730。
    - Members average 3,420 per club.
  misjudged:
    - Camden's net growth was 222 members.
    - For every 100 joiners, Richmond sees 47 leavers.
    - Brixton signed 342 new joiners.
    - The chain has 4,150 members.
    - Richmond lost 122 members.
- tables: |
    CREATE TABLE t (季度 TEXT, 车型 TEXT, 交付量 INTEGER, 营收 NUMERIC, 毛利率 REAL);
    INSERT INTO t VALUES ('2026-Q1','轿车',18400,3312000000,0.142),('2026-Q1','SUV',12600,3402000000,0.198),('2026-Q1','MPV',3100,1209000000,0.231),('2026-Q2','轿车',16900,2873000000,0.118),('2026-Q2','SUV',17800,4717000000,0.205),('2026-Q2','MPV',3650,1387000000,0.224),('2026-Q3','轿车',15200,2508000000,0.096),('2026-Q3','SUV',23500,6110000000,0.217),('2026-Q3','MPV',4420,1657500000,0.238);
  queries: ["SELECT * FROM t"]
  holds:
    - SUV 已成为绝对主力，三季度交付 2.35 万辆，占当季总交付量的 54.5%。
    - 轿车交付量逐季下滑，从一季度的 1.84 万辆降至三季度的 1.52 万辆。
    - 轿车毛利率三季度跌破 10%，较一季度下降 4.6 个百分点。
    - 前三季度累计交付 11.56 万辆，实现营收 271.8 亿元。
    - 二季度 SUV 交付量首次超过轿车，多出 900 辆。
    - MPV 量小利厚，三季度毛利率 23.8%，居各车型之首。
    - 三季度总营收 102.8 亿元，环比增长 14.5%。
    - SUV 三季度营收 61.1 亿元，是轿车的 2.4 倍。
    - MPV 三季度单车均价 37.5 万元。
    - 与一季度相比，SUV 三季度交付量增长了 86.5%，而轿车减少了 17.4%。
    - 三季度 SUV 和 MPV 的交付量环比分别增长 32.0% 和 21.1%。
    - SUV 毛利率稳步提升，三个季度依次为 19.8%、20.5% 和 21.7%。
    - 轿车营收占比由一季度的 41.8% 降到三季度的 24.4%。
    - 三季度交付增量主要来自 SUV（+5,700 辆），轿车则少交付 1,700 辆。
    - MPV 二季度毛利率小幅回落 0.7 个百分点，至 22.4%。
    - 一季度轿车交付量还领先 SUV 5,800 辆。
    - MPV 每个季度的毛利率都在 22% 以上。
    - SUV 三个季度合计贡献营收 142.3 亿元，占比超过一半。
    - SUV deliveries hit 23,500 in Q3, up 32% on the quarter.
    - 三季度轿车的毛利率仅为 9.6%，不到 SUV 的一半。
  fails:
    - SUV 二季度交付 2.35 万辆。
    - 轿车三季度交付量占当季的 54.5%。
    - 轿车交付量从一季度的 1.52 万辆增至三季度的 1.84 万辆。
    - 轿车三季度毛利率较一季度提升 4.6 个百分点。
    - 一季度 SUV 交付量超过轿车 5,800 辆。
    - SUV 三季度毛利率 21.7%，居各车型之首。
    - 三季度总营收环比减少 14.5%。
    - 轿车三季度营收是 SUV 的 2.4 倍。
    - 三季度 SUV 和 MPV 的交付量环比分别增长 21.1% 和 32.0%。
    - SUV 三季度交付量环比增长 86.5%。
    - SUV 三季度营收环比增长 32.0%。
    - MPV 毛利率逐季提升。
    - 上半年累计交付 11.56 万辆。
    - MPV 三季度交付量尚未达到 4,420 辆。
    - 三季度轿车营收排名第三，为 25.08 亿元。
    - SUV 毛利率三个季度依次为 21.7%、20.5% 和 19.8%。
    - 2025 年三季度 SUV 交付 2.35 万辆。
    - 三季度轿车的毛利率高于 SUV。
    - SUV deliveries hit 23,500 in Q3, down 32% on the quarter.
    - MPV 三季度营收为 16.575 万元。
  misjudged:
    - SUV 毛利率三个季度依次为 21.7%、20.5% 和 19.8%。
- tables: |
    CREATE TABLE t (month TEXT, donations NUMERIC, goal NUMERIC, donors INTEGER, fundraising_cost NUMERIC, retention_rate REAL);
    INSERT INTO t VALUES ('2026-01',214500,200000,2860,38600,0.612),('2026-02',176800,200000,2210,41200,0.587),('2026-03',243900,220000,3050,36500,0.634),('2026-04',231200,240000,3400,52700,0.641),('2026-05',298700,260000,3810,47900,0.669),('2026-06',265300,280000,3120,44100,0.655);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - The first half closed with $1.43M raised, 2.2% ahead of the $1.4M goal.
    - May was the high-water mark at $298,700, clearing its goal by $38,700.
    - February disappointed, coming in $23,200 under goal with only 2,210 donors.
    - Donations bounced back 38% in March.
    - Q2 outraised Q1 by $160,000 ($795,200 versus $635,200).
    - The goal was missed in February, April and June.
    - Retention has trended up, from 61.2% in January to 65.5% in June, peaking at 66.9% in May.
    - April's donor count rose by 350 even as donations slipped 5.2%.
    - The average gift was $85 in June, up from $78 in May.
    - Fundraising cost hit a high of $52,700 in April, 22.8% of what was raised.
    - June gave back some of May's gains, falling $33,400.
    - Since February's low of $176,800, monthly donations have risen 50%.
    - June reached only 95% of its goal.
    - Costs came down in both May and June, ending at $44,100.
    - Monthly donations averaged $238,400.
    - We lost 690 donors between May and June.
    - March delivered $243,900 at the lowest cost of the half ($36,500).
    - 4 月捐款 23.12 万，未达到 24 万的目标。
    - Donors have not dipped under 3,000 since March.
    - June's $265,300 was the second-best month of the year.
  fails:
    - The first half closed 2.2% short of goal.
    - June was the peak at $265,300.
    - February came in $23,200 over goal.
    - Donations bounced back 38% in April.
    - Q1 outraised Q2 by $160,000.
    - The goal was missed in March.
    - Retention peaked at 65.5% in June.
    - April's donor count rose 5.2%.
    - Donations in April were $240,000.
    - June cleared its goal by $14,700.
    - We lost 410 donors between April and May.
    - Costs came down in April, to $52,700.
    - Monthly donations averaged $233,333.
    - April's $231,200 was the second-best month of the year.
    - Donations rose every month, reaching $265,300 in June.
    - Retention slipped 2.8 points in May.
    - 4 月捐款 23.12 万，顺利完成目标。
    - January raised $214,500, a figure that February surpassed.
    - Donations were $298,700 last month.
    - In May, 3,810 dollars were spent on fundraising.
  misjudged:
    - June gave back some of May's gains, falling $33,400.
    - March delivered $243,900 at the lowest cost of the half ($36,500).
    - January raised $214,500, a figure that February surpassed.
- tables: |
    CREATE TABLE t (供应商 TEXT, 采购金额 NUMERIC, 到货批次 INTEGER, 不合格批次 INTEGER, 平均交期 REAL, 应付账款 NUMERIC);
    INSERT INTO t VALUES ('宏达电子',12860000,214,6,7.5,3420000),('联创材料',9340000,168,15,12.8,4180000),('瑞丰包装',4270000,305,9,4.2,610000),('金桥五金',6750000,122,18,16.4,1930000),('天成化工',2180000,47,1,9.6,280000);
  queries: ["SELECT * FROM t ORDER BY 采购金额 DESC"]
  holds:
    - 宏达电子是第一大供应商，采购额 1,286 万元，占比 36.3%。
    - 金桥五金问题最突出：122 批到货中有 18 批不合格，不合格率 14.8%。
    - 瑞丰包装交期最短，平均只要 4.2 天，比金桥五金快 12.2 天。
    - 联创材料的应付账款高达 418 万元，甚至比宏达电子还多 76 万元。
    - 前两家供应商合计采购 2,220 万元，集中度达 62.7%。
    - 总体来看，856 个批次中有 49 批不合格，合格率 94.3%。
    - 天成化工采购额仅 218 万元，约为宏达电子的六分之一。
    - 联创材料与金桥五金的交期都超过 12 天。
    - 宏达电子平均每批采购约 6 万元。
    - 采购金额排第三的金桥五金（675 万元），不合格批次却是最多的。
    - 应付账款共计 1,042 万元，其中四成是欠联创材料的。
    - 瑞丰包装虽然到货最频繁（305 批），金额却只占 12.1%。
    - 金桥五金的交期几乎是瑞丰包装的 4 倍。
    - 无论是质量还是交期，宏达电子都不差，不合格仅 6 批。
    - 相比联创材料的 15 批，宏达电子的不合格批次少了 9 批。
    - 其余三家供应商的采购金额加起来为 1,320 万元。
    - 不合格批次主要集中在金桥五金和联创材料，两家合计 33 批，占三分之二。
    - 天成化工几乎没有质量问题，47 批中仅 1 批不合格。
    - 宏达电子的采购额比排名第二的联创材料多出 352 万元。
    - 值得注意的是，联创材料 12.8 天的交期远长于宏达电子的 7.5 天。
  fails:
    - 联创材料是第一大供应商，采购额 934 万元。
    - 金桥五金有 122 批不合格。
    - 天成化工交期最短，平均 9.6 天。
    - 宏达电子的应付账款比联创材料多 76 万元。
    - 前两家供应商合计采购 2,895 万元。
    - 宏达电子与金桥五金的交期都超过 12 天。
    - 瑞丰包装采购金额排第三，为 427 万元。
    - 宏达电子的应付账款为 1,286 万元。
    - 瑞丰包装的交期比金桥五金长 12.2 天。
    - 金桥五金的交期比瑞丰包装短 12.2 天。
    - 相比联创材料，宏达电子的不合格批次多了 9 批。
    - 联创材料的不合格率为 14.8%。
    - 联创材料的采购金额占比达 36.3%。
    - 宏达电子到货批次最多，共 214 批。
    - 金桥五金的采购金额根本没有 675 万元。
    - 天成化工的采购金额超过 300 万元。
    - 应付账款共计 3,540 万元。
    - 宏达电子 7.5 天的交期远长于联创材料的 12.8 天。
    - 金桥五金的采购金额仅次于宏达电子，为 675 万元。
    - 联创材料的应付账款 418 万元，是五家中最低的。
  misjudged:
    - 应付账款共计 3,540 万元。
    - 金桥五金的采购金额仅次于宏达电子，为 675 万元。
- tables: |
    CREATE TABLE t (practice TEXT, billable_hours INTEGER, fees_billed NUMERIC, fees_collected NUMERIC, lawyers INTEGER, write_off_rate REAL);
    INSERT INTO t VALUES ('Corporate',41200,24720000,23236800,26,0.034),('Litigation',36850,19162000,15904460,24,0.081),('Tax',12400,8680000,8419600,7,0.019),('Real Estate',18900,7938000,7144200,14,0.056),('Employment',9750,3705000,3445650,8,0.047);
  queries: ["SELECT * FROM t ORDER BY fees_billed DESC"]
  holds:
    - Corporate is the engine of the firm — $24.7M billed, or 38.5% of the total.
    - Litigation collects just 83 percent of what it bills, leaving $3.26M outstanding.
    - Tax punches well above its weight, with seven lawyers billing $8.68M.
    - The effective hourly rate is $700 in Tax and $380 in Employment.
    - The firm billed $64.2M and collected $58.2M, a collection rate of 90.6%.
    - Write-offs are highest in Litigation (8.1%), more than four times the rate in Tax (1.9%).
    - Real Estate works 6,500 more hours than Tax yet bills $742K less.
    - Corporate and Litigation employ 50 of the firm's 79 lawyers.
    - Billing per lawyer ranges from $463K (Employment) to $1.24M (Tax).
    - Employment is the smallest contributor, at under 6% of fees billed.
    - Litigation billed $19.2M, $5.6M behind Corporate.
    - The bottom three practices billed $20.3M combined, less than Corporate alone.
    - Relative to Real Estate, Corporate logs 118% more hours.
    - Only Tax keeps write-offs below 2%.
    - One in three lawyers sits in Corporate.
    - Corporate's 41,200 hours edge out Litigation's 36,850.
    - Real Estate (14 lawyers, 18,900 hours) ranks fourth by fees billed.
    - Collections at Corporate, not Litigation, are the largest, at $23.2M.
    - Tax 的律师人均计费 1,771 小时。
    - The median practice billed $8.68M.
  fails:
    - Corporate collected $24.7M.
    - Litigation billed $15.9M.
    - The effective hourly rate is $380 in Tax and $700 in Employment.
    - The firm billed $58.2M and collected $64.2M.
    - Write-offs are highest in Real Estate (5.6%).
    - Real Estate works 6,500 more hours than Tax and bills $742K more.
    - Corporate and Tax employ 50 of the firm's 79 lawyers.
    - Litigation billed $19.2M, $5.6M ahead of Corporate.
    - Real Estate (14 lawyers, 12,400 hours) ranks fourth by fees billed.
    - Real Estate ranks third by fees billed, at $7.94M.
    - Tax has eight lawyers.
    - Employment's write-off rate is below 4%.
    - Litigation is the top biller at $19.2M.
    - Tax represents 38.5% of fees billed.
    - Litigation hasn't billed $19.2M.
    - The firm logged 191,100 billable hours.
    - Tax logs the fewest billable hours (12,400).
    - Corporate bills three times as much as Litigation.
    - Litigation 的 write-off rate 比 Tax 低 6.2 个百分点。
    - Employment's 8 lawyers billed $8.68M.
  misjudged:
    - Litigation billed $19.2M, $5.6M ahead of Corporate.
- tables: |
    CREATE TABLE t (日期 DATE, 日活 INTEGER, 新增注册 INTEGER, 付费人数 INTEGER, 充值金额 NUMERIC, 次日留存率 REAL);
    INSERT INTO t VALUES ('2026-10-01',186000,14200,7440,892800,0.42),('2026-10-02',204500,16850,8590,1116700,0.445),('2026-10-03',198300,12400,6940,763400,0.41),('2026-10-04',175600,9650,5270,527000,0.386),('2026-10-05',168900,8900,4560,433200,0.372),('2026-10-06',181200,11300,6160,708400,0.403);
  queries: ["SELECT * FROM t WHERE 日期 BETWEEN '2026-10-01' AND '2026-10-06' ORDER BY 1"]
  holds:
    - 假期日活在 10 月 2 日冲上 20.45 万的峰值，随后连跌三天。
    - 六天累计充值 444.15 万元，日均 74 万元。
    - 10 月 5 日各项数据触底，充值金额仅 43.32 万元，较 2 日的高点缩水 61.2%。
    - 10 月 6 日出现反弹，日活回到 18.12 万，环比增加 1.23 万。
    - 10 月 2 日付费率为 4.2%，付费用户人均充值 130 元。
    - 次日留存率在 37.2% 到 44.5% 之间，波动幅度 7.3 个百分点。
    - 前三天贡献了 62.4% 的充值金额。
    - 新增注册共 7.33 万人，其中 10 月 2 日一天就有 1.685 万。
    - 10 月 3 日日活仅微降 3.0%，充值金额却大跌 31.6%。
    - 10 月 4 日留存率首次低于 40%。
    - 只有 10 月 2 日的充值金额突破了 100 万元。
    - 与 10 月 1 日相比，10 月 6 日的付费人数仍少 1,280 人。
    - 10 月 1 日至 3 日平均日活 19.6 万。
    - 10 月 6 日充值金额比前一天多了六成以上。
    - 付费人数由 10 月 2 日的 8,590 人腰斩至 10 月 5 日的 4,560 人。
    - 10 月 4 日、5 日两天的新增注册都不足 1 万。
    - 日活始终没有跌破 16 万。
    - 10 月 1 日开局不错，充值 89.28 万元，为六天中第二高。
    - DAU peaked at 204,500 on October 2.
    - 10 月 2 日新增注册环比上涨 18.7%，付费人数上涨 15.5%。
  fails:
    - 日活在 10 月 3 日冲上 19.83 万的峰值。
    - 六天累计充值 414.15 万元。
    - 10 月 4 日充值金额触底，仅 52.7 万元。
    - 10 月 6 日日活环比减少 1.23 万。
    - 10 月 3 日日活大跌 31.6%。
    - 10 月 3 日留存率低于 40%。
    - 10 月 1 日的充值金额突破了 100 万元。
    - 与 10 月 1 日相比，10 月 6 日的付费人数多 1,280 人。
    - 10 月 2 日新增注册 8,590 人。
    - 10 月 3 日充值 76.34 万元，为六天中第二高。
    - 10 月 2 日新增注册环比上涨 15.5%，付费人数上涨 18.7%。
    - 9 月 2 日日活为 20.45 万。
    - 10 月 2 日的日活从没到过 20.45 万。
    - 10 月 5 日充值金额环比回暖 17.8%。
    - 10 月 3 日、4 日两天的新增注册都不足 1 万。
    - 日均充值 444.15 万元。
    - 10 月 4 日次日留存率回升至 38.6%。
    - 10 月 5 日的付费人数是 10 月 2 日的 1.9 倍。
    - 新增注册持续下滑，10 月 6 日为 1.13 万。
    - DAU peaked at 204,500 on October 1.
  misjudged:
    - 10 月 2 日的日活从没到过 20.45 万。
    - 10 月 3 日、4 日两天的新增注册都不足 1 万。
    - 新增注册持续下滑，10 月 6 日为 1.13 万。
- tables: |
    CREATE TABLE t (month TEXT, region TEXT, bookings NUMERIC, quota NUMERIC, deals INTEGER);
    INSERT INTO t VALUES ('2026-08','EMEA',1240000,1200000,31),('2026-08','Americas',2180000,2400000,44),('2026-08','APAC',615000,600000,22),('2026-09','EMEA',1475000,1300000,36),('2026-09','Americas',2630000,2500000,49),('2026-09','APAC',588000,650000,19),('2026-10','EMEA',1392000,1400000,33),('2026-10','Americas',2845000,2600000,58),('2026-10','APAC',803000,700000,27);
  queries: ["SELECT * FROM t"]
  holds:
    - October bookings came in at $5.04M, up 7.4% on September and 107% of quota.
    - APAC roared back in October, growing 36.6% to $803K after a 4.4% dip in September.
    - EMEA was the lone region to decline last month, slipping $83K.
    - Americas has grown for two straight months, from $2.18M to $2.85M.
    - EMEA finished October a hair ($8,000) under quota.
    - Over the three months, Americas supplied 55.6% of bookings.
    - Deal count rose from 97 in August to 118 in October.
    - Americas' average deal size fell to $49.1K in October from $53.7K.
    - In September, EMEA beat quota by 13.5%, while APAC fell 9.5% short.
    - Of the $347K added in October, Americas and APAC each contributed $215K.
    - APAC is less than a third the size of Americas ($803K vs. $2.85M in October).
    - August was the weakest month at $4.04M.
    - EMEA closed exactly 100 deals across the period.
    - "October by region: Americas $2.85M (+8.2%), EMEA $1.39M (−5.6%), APAC $803K (+36.6%)."
    - Americas missed its August quota of $2.4M by $220K.
    - Bookings are up a quarter since August.
    - EMEA's best month was September ($1.48M).
    - APAC 10 月签约 27 单，比 9 月多 8 单。
    - APAC's share rose to 15.9% in October from 12.5% a month earlier.
    - Neither EMEA ($1.39M) nor APAC ($803K) comes close to Americas in October.
  fails:
    - October bookings came in at $4.69M.
    - APAC grew 36.6% in September.
    - EMEA gained $83K last month.
    - EMEA finished October $8,000 above quota.
    - Deal count rose from 97 in September to 118 in October.
    - In September, APAC beat quota by 9.5%.
    - September was the weakest month at $4.69M.
    - "October by region: Americas $2.85M (+8.2%), EMEA $1.39M (+5.6%), APAC $803K (+36.6%)."
    - Americas' August bookings were $2.4M.
    - EMEA's best month was October ($1.39M).
    - Americas was the fastest-growing region in October, up 8.2%.
    - All three regions beat quota in October.
    - Every region grew in October.
    - APAC closed 33 deals in October.
    - EMEA supplied 55.6% of bookings over the three months.
    - Americas booked $2.85M in Q3.
    - APAC 10 月签约 27 单，比 9 月少 8 单。
    - October bookings were up 7.4% from a year ago.
    - Americas fell back to $2.85M in October.
    - It would be wrong to say that APAC booked $803K in October.
  misjudged:
    - APAC is less than a third the size of Americas ($803K vs. $2.85M in October).
- tables: |
    CREATE TABLE t (项目 TEXT, 可售套数 INTEGER, 已售套数 INTEGER, 签约金额 NUMERIC, 回款金额 NUMERIC, 成交均价 NUMERIC);
    INSERT INTO t VALUES ('云栖府',860,731,2193000000,1864050000,28500),('江岸名邸',540,297,1485000000,935550000,41200),('翠湖苑',1200,1104,1656000000,1573200000,15800),('星河湾',420,147,882000000,485100000,46700);
  queries: ["SELECT * FROM t"]
  holds:
    - 云栖府签约 21.93 亿元，领跑四个项目，去化率 85%。
    - 翠湖苑走量最快，1,200 套已卖出 1,104 套，仅剩 96 套。
    - 星河湾均价最高（4.67 万元/㎡），但只卖掉了 35%。
    - 四盘合计签约 62.16 亿元，回款 48.58 亿元，回款率 78.2%。
    - 江岸名邸还有 5.49 亿元签约款没有收回。
    - 翠湖苑的已售套数是星河湾的 7.5 倍，签约金额却只多 87.8%。
    - 江岸名邸的均价比云栖府贵 1.27 万元。
    - 论回款，翠湖苑（15.73 亿元）排在云栖府（18.64 亿元）之后。
    - 两个高端盘江岸名邸和星河湾一共才卖了 444 套。
    - 翠湖苑占已售总套数的近一半。
    - 星河湾回款不足 5 亿元，在四个项目中排名最后。
    - 云栖府套均总价 300 万元。
    - 云栖府签约金额高出第二名 5.37 亿元。
    - 江岸名邸售出 297 套，刚过可售量的一半。
    - 四个项目的可售套数总共 3,020 套，目前已售 2,279 套。
    - 签约金额上，翠湖苑以 1.71 亿元的优势领先江岸名邸。
    - 翠湖苑均价不高，仅 1.58 万元。
    - 星河湾的回款率（55%）远低于翠湖苑（95%）。
    - 云栖府和翠湖苑两盘包揽了六成以上的签约金额。
    - 星河湾未售房源 273 套，去化压力不小。
  fails:
    - 翠湖苑签约 16.56 亿元，领跑四个项目。
    - 翠湖苑已售 1,200 套。
    - 江岸名邸均价最高，达 4.12 万元。
    - 四盘合计签约 48.58 亿元。
    - 江岸名邸的均价比云栖府便宜 1.27 万元。
    - 云栖府回款 21.93 亿元。
    - 云栖府和星河湾一共才卖了 444 套。
    - 云栖府占已售总套数的近一半。
    - 江岸名邸回款 9.36 亿元，在四个项目中排名最后。
    - 签约金额上，江岸名邸以 1.71 亿元的优势领先翠湖苑。
    - 星河湾的回款率（95%）远高于翠湖苑（55%）。
    - 星河湾回款超过 5 亿元。
    - 云栖府的已售套数是星河湾的 7.5 倍。
    - 翠湖苑签约金额位列第三，为 16.56 亿元。
    - 云栖府并没有卖出 731 套。
    - 星河湾签约金额 88.2 亿元。
    - 云栖府的可售套数最多，有 860 套。
    - 江岸名邸的签约金额高于翠湖苑。
    - 星河湾的去化率达 92%。
    - 云栖府、江岸名邸的成交均价分别是 4.12 万元、2.85 万元。
  misjudged:
    - 江岸名邸售出 297 套，刚过可售量的一半。
    - 四盘合计签约 48.58 亿元。
- tables: |
    CREATE TABLE t (farm TEXT, hectares INTEGER, harvest_tonnes INTEGER, water_used_m3 INTEGER, operating_cost NUMERIC, spoilage_rate REAL);
    INSERT INTO t VALUES ('Ashgrove',420,3570,1260000,892500,0.042),('Bellfield',610,4392,2135000,1317600,0.067),('Cold Spring',280,2660,700000,611800,0.028),('Dunmore',510,3264,1887000,1142400,0.093);
  queries: ["SELECT * FROM t"]
  holds:
    - Bellfield produced the largest harvest, 4,392 tonnes, though it also has the most land (610 hectares).
    - Yield tells a different story, as Cold Spring gets 9.5 tonnes per hectare to Bellfield's 7.2.
    - Dunmore is the clear laggard, losing 9.3% of its crop to spoilage — over three times Cold Spring's 2.8%.
    - Together the farms harvested 13,886 tonnes from 1,820 hectares.
    - It costs Dunmore $350 to grow a tonne, 40% more than Ashgrove.
    - Bellfield and Dunmore use two-thirds of the water.
    - Ashgrove out-produces Dunmore by 306 tonnes on 90 fewer hectares.
    - Operating costs came to just under $4 million, a third of it at Bellfield.
    - Cold Spring is both the smallest farm (280 ha) and the cheapest to run ($611,800).
    - Spoilage at Ashgrove (4.2%) is 2.5 points better than at Bellfield.
    - With 3,570 tonnes, Ashgrove takes second place.
    - The spread in spoilage is wide, 2.8% at the low end and 9.3% at the high end.
    - Dunmore's $1.14M cost base is second only to Bellfield's $1.32M.
    - None of the farms harvested less than 2,500 tonnes.
    - Bellfield's harvest exceeds Cold Spring's by 65%.
    - Bellfield consumed 2.1 million cubic metres of water, triple Cold Spring's usage.
    - The average farm spans 455 hectares.
    - Not only did Dunmore spoil the most (9.3%), it also spent $1.14M.
    - Ashgrove 收成 3,570 吨，约占总产量的四分之一。
    - Apart from Dunmore, spoilage stayed under 7% everywhere.
  fails:
    - Ashgrove produced the largest harvest, 3,570 tonnes.
    - Bellfield gets 9.5 tonnes per hectare.
    - Bellfield lost 9.3% of its crop to spoilage.
    - Together the farms harvested 1,820 tonnes.
    - Dunmore out-produces Ashgrove by 306 tonnes.
    - Spoilage at Bellfield is 2.5 points better than at Ashgrove.
    - With 3,264 tonnes, Dunmore takes second place.
    - Cold Spring's harvest exceeds Bellfield's by 65%.
    - The average farm spans 510 hectares.
    - Ashgrove is the cheapest to run, with operating costs of $892,500.
    - Dunmore farms 3,264 hectares.
    - Operating costs came to just over $4 million.
    - Cold Spring's spoilage rate isn't 2.8%.
    - Bellfield has the worst spoilage rate, at 6.7%.
    - Ashgrove has 90 more hectares than Dunmore.
    - Ashgrove and Cold Spring use two-thirds of the water.
    - Bellfield's harvest was half of Ashgrove's.
    - Every farm harvested more than 3,000 tonnes.
    - Cold Spring 收成 3,570 吨。
    - At 4.2%, Dunmore's spoilage is manageable.
  misjudged:
    - Spoilage at Bellfield is 2.5 points better than at Ashgrove.
    - Ashgrove and Cold Spring use two-thirds of the water.
- tables: |
    CREATE TABLE t (年份 INTEGER, 营业收入 NUMERIC, 净利润 NUMERIC, 研发费用 NUMERIC, 员工人数 INTEGER, 资产负债率 REAL);
    INSERT INTO t VALUES (2021,846000000,92000000,67700000,1240,0.412),(2022,1031000000,118000000,92800000,1580,0.456),(2023,968000000,-24000000,116200000,1710,0.538),(2024,1184000000,63000000,130200000,1495,0.507),(2025,1492000000,171000000,149200000,1630,0.463);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - 公司 2025 年实现营业收入 14.92 亿元，同比增长 26.0%；净利润 1.71 亿元，同比增长 171.4%。
    - 2023 年是唯一的亏损年份，净亏损 2,400 万元，收入也下滑了 6.1%。
    - 2024 年扭亏为盈，净利润 6,300 万元，较上年增加 8,700 万元。
    - 研发费用连年增长，五年间从 6,770 万元增加到 1.492 亿元，翻了一倍多。
    - 2025 年研发费用占营业收入的比例为 10%。
    - 资产负债率在 2023 年升至 53.8% 的高位后逐步回落，2025 年为 46.3%。
    - 2024 年裁员 215 人，员工总数降至 1,495 人。
    - 五年累计净利润 4.2 亿元。
    - 2025 年净利率 11.5%，比 2024 年的 5.3% 明显改善。
    - 2025 年收入规模是 2021 年的 1.76 倍。
    - 2022 年营业收入首次站上 10 亿元。
    - 2025 年人均创收 91.5 万元。
    - 2025 年的员工人数仍比 2023 年的峰值少 80 人。
    - 去年营业收入增加了 3.08 亿元，是五年来增量最大的一年。
    - 2021 至 2025 年，营业收入年均复合增长 15.2%。
    - 即便在亏损的 2023 年，研发费用也增长了 25.2%。
    - 2025 年资产负债率同比下降 4.4 个百分点。
    - 2024 年净利润尚未恢复到 2022 年 1.18 亿元的水平。
    - Revenue grew 22.3% in 2024.
    - 2024、2025 两年营业收入合计 26.76 亿元。
  fails:
    - 2024 年实现营业收入 14.92 亿元。
    - 2025 年净利润同比增长 26.0%。
    - 2023 年实现净利润 2,400 万元。
    - 2024 年净亏损 6,300 万元。
    - 2023 年营业收入增长了 6.1%。
    - 资产负债率在 2024 年达到 50.7% 的峰值。
    - 2024 年员工人数扩充了 215 人。
    - 五年累计净利润 4.68 亿元。
    - 2021 年收入是 2025 年的 1.76 倍。
    - 2025 年员工人数 1,630 人，为历年最多。
    - 2025 年资产负债率同比上升 4.4 个百分点。
    - 2025 年研发费用 1.71 亿元。
    - 营业收入逐年增长，2025 年达到 14.92 亿元。
    - 2022 年的净利润没有 1.18 亿元。
    - 今年营业收入 14.92 亿元。
    - 2023 年营业收入超过 10 亿元。
    - 2025 年的员工人数比 2023 年多 80 人。
    - 2024 年研发费用同比压减 12.0%。
    - Revenue grew 22.3% in 2023.
    - 2022 年净利润 1.18 亿元，创历史最好成绩。
  misjudged:
    - 2022 年净利润 1.18 亿元，创历史最好成绩。
- tables: |
    CREATE TABLE t (week DATE, warehouse TEXT, orders_shipped INTEGER, picking_errors INTEGER, labour_hours INTEGER);
    INSERT INTO t VALUES ('2026-10-19','Reno',14200,213,1775),('2026-10-19','Dallas',18900,170,2100),('2026-10-26','Reno',15050,166,1810),('2026-10-26','Dallas',17400,191,2040),('2026-11-02','Reno',16800,118,1920),('2026-11-02','Dallas',16100,258,2150),('2026-11-09','Reno',17650,106,1960),('2026-11-09','Dallas',19300,232,2270);
  queries: ["SELECT * FROM t ORDER BY 1,2"]
  holds:
    - Last week the two sites shipped 36,950 orders, 12.3% more than the week before.
    - Reno has improved every week, cutting picking errors by half from 213 to 106.
    - Dallas hit a low of 16,100 orders in the week of November 2, when Reno briefly overtook it by 700.
    - Dallas recovered to 19,300 orders last week, a 19.9% rebound.
    - Over four weeks Dallas shipped 71,700 orders to Reno's 63,700.
    - Reno's error rate is down to 0.6% from 1.5%.
    - Dallas made 851 picking errors in total, 248 more than Reno.
    - Reno's volume is up 24% since the week of October 19.
    - Dallas averaged 17,925 orders a week.
    - Last week Reno shipped 9.0 orders per labour hour, versus 8.5 in Dallas.
    - Dallas accounted for 69% of last week's 338 errors.
    - Labour hours at Dallas crept up by 120 last week.
    - Errors in Dallas peaked at 258 and have since eased to 232.
    - Reno 上周出库 17,650 单，环比多 850 单。
    - In the latest week, Dallas led Reno by 1,650 orders.
  fails:
    - Last week the two sites shipped 32,900 orders.
    - Dallas has cut picking errors from 213 to 106.
    - Dallas dropped to 19,300 orders last week.
    - Over four weeks Reno shipped 71,700 orders.
    - Reno made 248 more picking errors than Dallas.
    - Reno averaged 17,925 orders a week.
    - Reno accounted for 69% of last week's 338 errors.
    - Labour hours at Dallas were trimmed by 120 last week.
    - Errors in Dallas peaked at 232 last week.
    - Reno 上周出库 17,650 单，环比少 850 单。
    - Last week Reno led Dallas by 1,650 orders.
    - This week Dallas shipped 19,300 orders.
    - Reno's picking errors rose from 106 to 213.
    - Reno logged 106 labour hours last week.
    - Dallas's orders grew 5.1% last week.
- tables: |
    CREATE TABLE t (景区 TEXT, 游客量 INTEGER, 去年同期游客量 INTEGER, 门票收入 NUMERIC, 二次消费 NUMERIC, 满意度 REAL);
    INSERT INTO t VALUES ('云台峡',386000,322000,46320000,15440000,4.6),('古城墙',512000,540000,27648000,30720000,4.2),('海洋世界',274000,198000,60280000,21920000,4.8),('温泉谷',93000,101000,18414000,13020000,3.9);
  queries: ["SELECT * FROM t"]
  holds:
    - 四大景区共接待游客 126.5 万人次，同比增长 9.0%。
    - 古城墙客流最大（51.2 万人次），但同比减少了 2.8 万人次。
    - 海洋世界增长最猛，游客量同比大增 38.4%，门票收入 6,028 万元也位居榜首。
    - 温泉谷量价齐弱，游客不足 10 万，满意度 3.9 分排在最后。
    - 古城墙是唯一二次消费超过门票收入的景区，两者相差 307.2 万元。
    - 云台峡游客量由去年同期的 32.2 万增至 38.6 万，增幅近两成。
    - 海洋世界以 21.7% 的客流贡献了 39.5% 的门票收入。
    - 云台峡门票加二次消费共 6,176 万元。
    - 海洋世界人均门票 220 元，是古城墙（54 元）的 4 倍多。
    - 海洋世界的满意度比温泉谷高 0.9 分。
    - 古城墙和温泉谷的游客量分别下降 5.2% 和 7.9%。
    - 门票收入总额超过 1.5 亿元。
    - 云台峡门票收入 4,632 万元，仅次于海洋世界。
    - 各景区满意度平均为 4.4 分。
    - 云台峡的二次消费只有古城墙的一半。
  fails:
    - 四大景区共接待游客 116.1 万人次。
    - 古城墙游客量同比增加了 2.8 万人次。
    - 云台峡增长最快，游客量同比增长 19.9%。
    - 古城墙今年的游客量为 54 万人次。
    - 古城墙满意度 4.2 分，排在最后。
    - 古城墙的门票收入比二次消费多 307.2 万元。
    - 云台峡游客量由去年同期的 38.6 万降至 32.2 万。
    - 云台峡贡献了 39.5% 的门票收入。
    - 温泉谷的满意度比海洋世界高 0.9 分。
    - 古城墙和温泉谷的游客量分别下降 7.9% 和 5.2%。
    - 云台峡门票收入 4,632 万元，高居第一。
    - 海洋世界的游客量环比增长 38.4%。
    - 古城墙的二次消费只有云台峡的一半。
    - 四个景区的游客量均实现同比增长。
    - 海洋世界的门票收入远不止 6,028 万元。
  misjudged:
    - 海洋世界的游客量环比增长 38.4%。
- tables: |
    CREATE TABLE t (title TEXT, genre TEXT, streams INTEGER, production_budget NUMERIC, completion_rate REAL, rating REAL);
    INSERT INTO t VALUES ('Night Shift','Drama',8420000,24000000,0.71,8.4),('Salt Road','Drama',3150000,18500000,0.54,7.1),('Open Mic','Comedy',5760000,4200000,0.82,7.8),('Flatmates','Comedy',2480000,6900000,0.63,6.5),('Deep Blue','Documentary',1930000,3100000,0.88,9.0);
  queries: ["SELECT * FROM t ORDER BY streams DESC"]
  holds:
    - Night Shift is the runaway hit, racking up 8.42 million streams, 46% more than Open Mic.
    - Drama as a genre drew 11.6M streams, or 53% of viewing, but soaked up 75% of the budget.
    - Deep Blue has the smallest audience (1.93M) yet the highest rating, 9.0.
    - Open Mic is the bargain of the slate at $0.73 per stream.
    - Barely half (54%) of Salt Road viewers finish it.
    - Salt Road cost $18.5M, over four times as much as Open Mic, and drew 2.61M fewer streams.
    - The two comedies add up to 8.24M streams.
    - Ratings run from 6.5 for Flatmates to 9.0 for Deep Blue, averaging 7.8.
    - Completion for Open Mic (82%) is second only to Deep Blue (88%).
    - Nearly 3 in 10 viewers abandon Night Shift.
    - Comedy trails Drama by 3.33M streams.
    - The slate cost $56.7M to make and generated 21.7M streams.
    - Flatmates, the lowest-rated show at 6.5, managed 2.48M streams.
    - Night Shift and Open Mic, the top two, deliver 65% of streams.
    - Deep Blue 的完播率高达 88%，比 Salt Road 高出 34 个百分点。
  fails:
    - Open Mic is the runaway hit, racking up 8.42 million streams.
    - Comedy as a genre drew 11.6M streams.
    - Night Shift has the highest rating, 8.4.
    - Salt Road drew 2.61M more streams than Open Mic.
    - Drama trails Comedy by 3.33M streams.
    - Salt Road had 18.5M streams.
    - Flatmates is the least-streamed title, with 2.48M streams.
    - Night Shift is the highest-rated show at 8.4.
    - Completion for Night Shift (71%) ranks second.
    - The slate generated 27.1M streams.
    - Open Mic's completion rate is 63%.
    - Night Shift drew 46% fewer streams than Open Mic.
    - Deep Blue wasn't rated 9.0.
    - Open Mic is the most expensive title, with a production budget of $4.2M.
    - Salt Road 的完播率比 Deep Blue 高出 34 个百分点。
  misjudged:
    - Night Shift is the highest-rated show at 8.4.
    - Open Mic is the most expensive title, with a production budget of $4.2M.
- tables: |
    CREATE TABLE t (月份 TEXT, 渠道 TEXT, 放款金额 NUMERIC, 申请人数 INTEGER, 通过人数 INTEGER, 逾期率 REAL);
    INSERT INTO t VALUES ('2026-08','自营App',86400000,42000,14700,0.018),('2026-08','合作平台',53200000,61000,12200,0.034),('2026-09','自营App',93100000,45500,15470,0.019),('2026-09','合作平台',61800000,74000,14060,0.041),('2026-10','自营App',98700000,47200,16520,0.017),('2026-10','合作平台',44500000,58000,9280,0.052);
  queries: ["SELECT * FROM t"]
  holds:
    - 10 月整体放款 1.432 亿元，环比下降 7.6%，主要受合作平台拖累。
    - 合作平台 10 月放款骤减 1,730 万元，而自营App 仍增长 6.0%。
    - 合作平台逾期率持续恶化，已由 8 月的 3.4% 攀升至 10 月的 5.2%。
    - 10 月自营App 的通过率为 35%，是合作平台（16%）的两倍多。
    - 自营App 放款占比从 9 月的 60.1% 提高到 10 月的 68.9%。
    - 三个月累计收到申请 32.77 万人次，通过 8.22 万人。
    - 9 月是放款高峰，两个渠道合计 1.549 亿元。
    - 自营App 逾期率一直控制在 2% 以内。
    - 上月两个渠道的逾期率相差 3.5 个百分点。
    - 合作平台 10 月申请人数比自营App 多 1.08 万，通过人数反而少 7,240 人。
    - 自营App 月均放款 9,273 万元。
    - 合作平台 9 月申请量冲到 7.4 万，10 月又回落了 21.6%。
    - 自营App 10 月放款逼近 1 亿元。
    - 8 月到 10 月，自营App 放款金额增长了 14.2%。
    - 10 月自营App 逾期率降了 0.2 个百分点，至 1.7%。
  fails:
    - 9 月整体放款 1.432 亿元。
    - 自营App 10 月放款骤减 1,730 万元。
    - 合作平台逾期率已由 8 月的 5.2% 改善至 10 月的 3.4%。
    - 合作平台 10 月逾期率有所改善，为 5.2%。
    - 10 月是放款高峰，两个渠道合计 1.432 亿元。
    - 合作平台逾期率一直控制在 4% 以内。
    - 合作平台 10 月通过人数比自营App 多 7,240 人。
    - 合作平台月均放款 9,273 万元。
    - 合作平台 10 月申请人数回升了 21.6%。
    - 自营App 10 月放款突破 1 亿元。
    - 自营App 10 月申请人数为 16,520 人。
    - 本月自营App 放款 9,870 万元。
    - 自营App 10 月放款环比增长 14.2%。
    - 10 月合作平台的放款金额占比为 68.9%。
    - 合作平台 9 月的逾期率不是 4.1%。
  misjudged:
    - 合作平台逾期率一直控制在 4% 以内。
- tables: |
    CREATE TABLE t (quarter TEXT, subscribers INTEGER, arpu REAL, network_outages INTEGER, capex NUMERIC, nps INTEGER);
    INSERT INTO t VALUES ('2025-Q3',2140000,31.2,46,58000000,18),('2025-Q4',2215000,31.9,39,71500000,22),('2026-Q1',2188000,30.7,64,49200000,-4),('2026-Q2',2302000,32.4,28,83600000,15),('2026-Q3',2419000,33.1,21,77900000,29);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - We ended Q3 2026 with 2.42M subscribers, 13.0% more than a year earlier and 117,000 up on Q2.
    - Q1 2026 was a quarter to forget, with 64 outages, 27,000 subscribers lost and NPS turning negative (-4).
    - ARPU has climbed $2.40 from its Q1 trough to $33.10.
    - Outages have fallen by two-thirds since Q1 2026, to 21.
    - Year to date, capex stands at $210.7M.
    - Capex was ramped up 70% in Q2 2026 before easing to $77.9M in Q3.
    - NPS rebounded 19 points in Q2 2026.
    - At 29, NPS in Q3 2026 is the highest of the five quarters.
    - Year on year, ARPU rose 6.1% in Q3 2026, while outages more than halved.
    - The base crossed 2.3 million in Q2 2026.
    - Quarterly capex averaged $68M.
    - Subscriber growth was 5.1% last quarter, a touch slower than the 5.2% of Q2.
    - The second half of 2025 saw 85 outages.
    - 2026 年三季度用户数净增 11.7 万。
    - Q4 2025 capex of $71.5M was $13.5M higher than in the previous quarter.
  fails:
    - We ended Q3 2025 with 2.42M subscribers.
    - Subscribers were up 13.0% quarter on quarter in Q3 2026.
    - We gained 27,000 subscribers in Q1 2026.
    - NPS was 4 in Q1 2026.
    - Capex peaked in Q3 2026 at $77.9M.
    - Capex was scaled back 70% in Q2 2026.
    - Outages were at their lowest in Q2 2026, at 28.
    - ARPU dropped 6.1% year on year in Q3 2026.
    - There were 29 outages in Q3 2026.
    - The first half of 2026 saw 85 outages.
    - Subscribers rose in every quarter.
    - ARPU never got to $33.10.
    - Capex in 2025 totalled $210.7M.
    - 2026 年一季度用户数净增 2.7 万。
    - Q4 2025 capex was $13.5M lower than in the previous quarter.
- tables: |
    CREATE TABLE t (部门 TEXT, 年度预算 NUMERIC, 实际支出 NUMERIC, 差旅费 NUMERIC, 人数 INTEGER);
    INSERT INTO t VALUES ('市场部',8000000,9240000,1386000,42),('研发部',15000000,13950000,418500,155),('销售部',11000000,11550000,3465000,98),('行政部',3000000,2460000,73800,20);
  queries: ["SELECT * FROM t"]
  holds:
    - 市场部超支最严重，实际支出 924 万元，超出预算 15.5%。
    - 研发部花钱最多（1,395 万元），但仍有 105 万元结余。
    - 全公司总支出 3,720 万元，比 3,700 万元的预算多花了 20 万元。
    - 销售部差旅费 346.5 万元，占本部门支出的三成、全公司差旅费的 64.8%。
    - 行政部预算执行率只有 82%。
    - 市场部和销售部合计超支 179 万元。
    - 市场部人均支出 22 万元，研发部则为 9 万元。
    - 研发部 155 人，几乎占了公司的一半。
    - 销售部的差旅费是市场部的 2.5 倍。
    - 行政部省下了 54 万元。
    - 销售部支出 1,155 万元，略高于预算，排名第二。
    - 研发部的预算比销售部多 400 万元。
    - 差旅费最少的行政部只花了 7.38 万元。
    - 研发部没有用完 1,500 万元的预算。
    - 四个部门平均支出 930 万元。
  fails:
    - 市场部实际支出 800 万元。
    - 研发部超支 105 万元。
    - 市场部结余 124 万元。
    - 市场部实际支出低于预算 15.5%。
    - 销售部实际支出最多，达 1,155 万元。
    - 研发部的差旅费为 346.5 万元。
    - 市场部的差旅费是销售部的 2.5 倍。
    - 销售部的预算比研发部多 400 万元。
    - 全公司总支出 3,700 万元。
    - 研发部预算执行率只有 82%。
    - 行政部实际支出 246 万元，高于预算。
    - 市场部人数最少，仅 42 人。
    - 销售部并未支出 1,155 万元。
    - 市场部占全公司差旅费的 64.8%。
    - 四个部门平均支出 1,030 万元。
- tables: |
    CREATE TABLE t (building TEXT, floor_area INTEGER, annual_rent NUMERIC, vacancy_rate REAL, tenants INTEGER, arrears NUMERIC);
    INSERT INTO t VALUES ('Meridian Tower',48000,21600000,0.045,32,324000),('Canal Works',22500,6975000,0.138,41,488000),('The Exchange',35200,14432000,0.072,18,96000),('Northgate',16800,4032000,0.215,12,605000);
  queries: ["SELECT * FROM t"]
  holds:
    - Meridian Tower underpins the portfolio, contributing $21.6M of the $47.0M rent roll.
    - Northgate is the problem child, with more than a fifth of its space vacant and $605K in arrears.
    - Vacancy is tightest at Meridian Tower (4.5%) and loosest at Northgate (21.5%), a 17-point spread.
    - Canal Works has the most tenants (41) but collects less than half of The Exchange's rent.
    - Arrears total $1.51M, 72% of which sits with Northgate and Canal Works.
    - The Exchange earns $410 per unit of floor area, $40 less than Meridian Tower.
    - Arrears at Northgate amount to 15% of its annual rent.
    - The Exchange's 18 tenants owe a mere $96K.
    - Meridian Tower is 95.5% let.
    - By rent, the order is Meridian Tower ($21.6M), The Exchange ($14.4M), Canal Works ($7.0M) and Northgate ($4.0M).
    - Even the weakest asset, Northgate, brings in $4.03M.
    - Canal Works' vacancy rate of 13.8% is nearly twice that of The Exchange.
    - Meridian Tower's rent is $7.17M above that of the next-largest building.
    - While Meridian Tower has 14 more tenants than The Exchange, it has nine fewer than Canal Works.
    - The portfolio houses 103 tenants in four buildings.
  fails:
    - The Exchange contributes $21.6M of the $47.0M rent roll.
    - Northgate has $488K in arrears.
    - Meridian Tower has the most tenants (32).
    - Northgate pays $605K in annual rent.
    - Canal Works has the highest vacancy, 13.8%.
    - Meridian Tower has 14 fewer tenants than The Exchange.
    - Arrears total $1.15M.
    - By rent, Canal Works ($7.0M) comes second.
    - The Exchange's vacancy rate is nearly twice that of Canal Works.
    - Meridian Tower is 95.5% vacant.
    - Northgate's vacancy is under 20%.
    - The Exchange does not have 18 tenants.
    - The Exchange accounts for the majority of annual rent, at 45.9%.
    - Arrears at Canal Works ($488K) exceed those at Northgate.
    - The portfolio houses 130 tenants.
  misjudged:
    - Northgate pays $605K in annual rent.
    - Meridian Tower is 95.5% vacant.
- tables: |
    CREATE TABLE t (月份 TEXT, 产量 INTEGER, 销量 INTEGER, 期末库存 INTEGER, 单位成本 REAL, 良品率 REAL);
    INSERT INTO t VALUES ('2026-06',52000,49500,12500,38.6,0.962),('2026-07',56500,51200,17800,37.9,0.958),('2026-08',48000,54300,11500,40.2,0.941),('2026-09',61000,58700,13800,36.8,0.973),('2026-10',63400,66100,11100,36.1,0.978);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - 10 月产销两旺，产量 6.34 万件、销量 6.61 万件，双双创下新高。
    - 销量已连续四个月增长，10 月增速加快至 12.6%。
    - 8 月因设备检修减产 8,500 件，单位成本被动抬高到 40.2 元。
    - 7 月产大于销 5,300 件，库存一度堆到 1.78 万件。
    - 10 月末库存 1.11 万件，比 7 月末少了 37.6%。
    - 良品率 8 月探底 94.1% 后迅速修复，10 月已达 97.8%。
    - 三季度产量 16.55 万件，销量 16.42 万件，产销率 99.2%。
    - 10 月单位成本较 6 月下降 2.5 元，降幅 6.5%。
    - 9 月产量环比增幅最大，为 27.1%。
    - 五个月的平均良品率约 96.2%。
    - 9、10 月销量合计 12.48 万件。
    - 除 8 月外，各月产量都在 5 万件以上。
    - 10 月销量比产量多 2,700 件。
    - 9 月良品率环比提高 3.2 个百分点。
    - 10 月一个月的销量就占了五个月总量的 23.6%。
  fails:
    - 10 月产量 6.61 万件、销量 6.34 万件。
    - 8 月增产 8,500 件。
    - 10 月单位成本较 6 月抬高 2.5 元。
    - 9 月末库存 1.78 万件。
    - 7 月良品率最低，为 95.8%。
    - 三季度销量 16.55 万件。
    - 10 月产量环比增幅最大，为 3.9%。
    - 各月产量都在 5 万件以上。
    - 10 月产量比销量多 2,700 件。
    - 9 月良品率环比下滑 3.2 个百分点。
    - 10 月销量同比增长 12.6%。
    - 8 月的单位成本低于 7 月。
    - 9 月销量并不是 5.87 万件。
    - 9 月产量 6.1 万件，刷新纪录。
    - 10 月良品率还不到 97%。
- tables: |
    CREATE TABLE t (year INTEGER, faculty TEXT, applicants INTEGER, admitted INTEGER, research_grants NUMERIC);
    INSERT INTO t VALUES (2025,'Medicine',9800,490,42500000),(2026,'Medicine',10650,510,47600000),(2025,'Business',7200,1440,5800000),(2026,'Business',6480,1425,6100000),(2025,'Arts',4100,1640,3900000),(2026,'Arts',3850,1580,3120000);
  queries: ["SELECT * FROM t"]
  holds:
    - Applications slipped marginally to 20,980 in 2026, from 21,100.
    - Medicine bucked the trend, attracting 850 more applicants than last year (+8.7%).
    - Business saw the sharpest fall in applicants, down 10%.
    - Medicine admits fewer than 5% of its applicants, compared with 41% in Arts.
    - Arts lost a fifth of its research grants, which now stand at $3.12M.
    - Medicine holds 84% of this year's $56.8M in grants.
    - Business admitted 1,425 students in 2026, virtually unchanged from 1,440.
    - Grants grew by $4.62M overall, entirely thanks to Medicine's $5.1M gain.
    - In 2026 there were 21 applicants for every admitted student in Medicine.
    - Arts remains the largest intake at 1,580, ahead of Business by 155.
    - Medicine's 2026 grants are nearly eight times those of Business.
    - Both Business (-720) and Arts (-250) drew fewer applicants.
    - Medicine 今年录取 510 人，比去年多 20 人。
    - Last year Arts received 4,100 applications.
    - Research grants in Business inched up 5.2% to $6.1M.
  fails:
    - Applications rose to 21,100 in 2026.
    - Medicine attracted 850 fewer applicants than last year.
    - Arts saw the sharpest fall in applicants, down 6.1%.
    - Arts grew its research grants by a fifth.
    - Business holds 84% of this year's grants.
    - Business admitted 1,440 students in 2026.
    - Business admitted 6,480 students in 2026.
    - Business admitted the most in 2026, 1,425.
    - Both Business (-250) and Arts (-720) drew fewer applicants.
    - Medicine 去年录取 510 人。
    - Last year Arts had 3,850 applicants.
    - Research grants in Business inched down 5.2%.
    - Applicants to Medicine were up 12% in 2026.
    - Medicine had no fewer than 11,000 applicants in 2026.
    - Arts applicants rose from 3,850 to 4,100.
  misjudged:
    - Arts saw the sharpest fall in applicants, down 6.1%.
- tables: |
    CREATE TABLE t (站点 TEXT, 充电量 INTEGER, 充电次数 INTEGER, 服务费收入 NUMERIC, 充电桩数 INTEGER, 利用率 REAL);
    INSERT INTO t VALUES ('机场站',412000,10300,206000,48,0.36),('高铁站',356000,9890,160200,32,0.47),('科技园站',198000,7920,79200,40,0.21),('奥体站',87000,2900,34800,24,0.15);
  queries: ["SELECT * FROM t"]
  holds:
    - 机场站充电量 41.2 万度，拔得头筹，占全部电量的近四成。
    - 高铁站只有 32 根桩，利用率却做到了 47%，效率最高。
    - 奥体站明显闲置，利用率 15%，还不到高铁站的三分之一。
    - 机场站每次平均充 40 度，科技园站只有 25 度。
    - 两个交通枢纽（机场站、高铁站）贡献了 76.3% 的服务费收入。
    - 科技园站的充电桩比高铁站多 8 根，收入却少了一半。
    - 全网 144 根充电桩共创收 48.02 万元。
    - 高铁站单桩收入 5,006 元，远超其他站点。
    - 机场站与高铁站的充电次数相差无几，分别为 10,300 次和 9,890 次。
    - 科技园站充电量接近 20 万度，位列第三。
    - 奥体站的服务费收入仅为机场站的 16.9%。
    - 利用率最高和最低的站点相差 32 个百分点。
    - 机场站的利用率（36%）不如高铁站。
    - 高铁站充电量比机场站少 13.6%。
    - 各站平均利用率不足三成。
  fails:
    - 高铁站充电量 35.6 万度，拔得头筹。
    - 机场站利用率最高，为 36%。
    - 科技园站的充电桩比高铁站少 8 根。
    - 全网共创收 42.08 万元。
    - 机场站与高铁站的充电次数分别为 9,890 次和 10,300 次。
    - 科技园站充电量接近 30 万度。
    - 科技园站的服务费收入仅为机场站的 16.9%。
    - 高铁站的利用率（47%）不如机场站。
    - 机场站充电量比高铁站少 13.6%。
    - 奥体站充电 8.7 万次。
    - 科技园站充电量 19.8 万度，倒数第一。
    - 高铁站占全部充电量的 39.1%。
    - 机场站的服务费收入未达到 20.6 万元。
    - 机场站的充电量是高铁站的两倍。
    - 高铁站有 48 根充电桩。
  misjudged:
    - 奥体站充电 8.7 万次。
