# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE t (branch TEXT, loans INTEGER, loan_value NUMERIC, defaults INTEGER, staff INTEGER);
    INSERT INTO t VALUES ('Leeds',1840,27600000,46,23),('Bristol',1210,21780000,18,16),('Glasgow',965,11580000,58,14),('Cardiff',610,7930000,11,9),('Belfast',375,4125000,15,6);
  queries: ["SELECT * FROM t ORDER BY loan_value DESC"]
  holds:
    - Leeds wrote 1,840 loans worth £27.6M, comfortably the biggest book.
    - The average Bristol loan is £18,000, against £15,000 in Leeds.
    - Glasgow is the problem child, with 58 defaults on just 965 loans, or 6.0%.
    - Taken together, the two smallest branches hold £12.1M.
    - Bristol's book is £5.82M smaller than that of Leeds.
    - Defaults numbered 148 across the network, 39% of them in Glasgow.
    - Belfast gets by with six staff.
    - Leeds and Bristol make up two-thirds of loan value.
    - Cardiff had the fewest defaults, just 11.
    - Per head, Leeds writes 80 loans.
    - Glasgow 的违约数是 Bristol 的 3.2 倍。
    - Behind Leeds comes Bristol, on £21.8M.
    - Of 5,000 loans, 148 went bad.
    - Nobody comes close to Leeds, whose 1,840 loans are 52% more than Bristol's.
    - Belfast is tiny by comparison, at 375 loans and £4.1M.
    - Glasgow ranks third by value but first by defaults.
  fails:
    - Bristol wrote 1,840 loans worth £27.6M.
    - The average Leeds loan is £18,000.
    - Glasgow had 965 defaults.
    - Bristol's book is £5.82M larger than that of Leeds.
    - Defaults numbered 184 across the network.
    - Belfast gets by with nine staff.
    - Belfast had the fewest defaults, just 15.
    - Bristol 的违约数是 Glasgow 的 3.2 倍。
    - Cardiff is third by loan value, on £7.93M.
    - Leeds accounts for 39% of defaults.
    - Cardiff employs 11 staff.
    - Glasgow wrote more loans than Bristol.
- tables: |
    CREATE TABLE t (week DATE, active_users INTEGER, new_users INTEGER, crashes INTEGER, retention REAL);
    INSERT INTO t VALUES ('2026-10-05',48200,5100,312,0.412),('2026-10-12',50900,6350,298,0.425),('2026-10-19',49650,4020,871,0.368),('2026-10-26',53400,7210,264,0.431),('2026-11-02',57100,8040,240,0.447),('2026-11-09',56300,6880,255,0.452);
  queries: ["SELECT * FROM t ORDER BY week"]
  holds:
    - Active users hit 57,100 in the week of November 2, then gave back 800.
    - Crashes nearly tripled in the week of October 19, to 871.
    - Retention has crept up from 41.2% to 45.2% over the period.
    - Last week saw 6,880 new users, 14.4% fewer than the week before.
    - We signed up 37,600 new users over six weeks.
    - The bad release of October 19 knocked 5.7 points off retention.
    - Active users ended the period 16.8% higher than they began.
    - 上周活跃用户 5.63 万，环比微降 1.4%。
    - 10 月 19 日当周崩溃 871 次，留存率跌至 36.8% 的谷底。
    - In a normal week crashes run between 240 and 312.
    - Weekly actives averaged about 52,600.
    - New users doubled between October 19 and November 2.
    - The latest retention reading, 45.2%, is the best so far.
    - 新增用户在 11 月 2 日那周冲到 8,040 人。
  fails:
    - Active users hit 57,100 last week.
    - Retention has slid from 45.2% to 41.2% over the period.
    - Last week saw 14.4% more new users than the week before.
    - We signed up 36,700 new users over six weeks.
    - 上周活跃用户 5.63 万，环比微增 1.4%。
    - 10 月 12 日当周崩溃 871 次。
    - Crashes peaked in the week of October 5, at 312.
    - The week of October 26 had 7,210 active users.
    - Retention in the week of November 2 was 43.1%.
    - Active users rose last week.
- tables: |
    CREATE TABLE t (仓库 TEXT, 品类 TEXT, 出库量 INTEGER, 破损件数 INTEGER, 库存金额 NUMERIC);
    INSERT INTO t VALUES ('武汉仓','家电',8600,43,12900000),('武汉仓','食品',24500,196,3675000),('沈阳仓','家电',3900,39,7020000),('沈阳仓','食品',11200,56,1904000),('佛山仓','家电',14300,57,18590000),('佛山仓','食品',19800,297,2574000);
  queries: ["SELECT * FROM t"]
  holds:
    - 佛山仓总出库 3.41 万件，略高于武汉仓的 3.31 万件。
    - 食品出库 55,500 件，是家电的两倍有余。
    - 破损问题主要出在佛山仓的食品，297 件，破损率 1.5%。
    - 家电压了 3851 万的库存，占库存总额的八成以上。
    - 沈阳仓体量最小，两个品类加起来才出库 15,100 件。
    - 武汉仓食品出库量为 24,500 件，在各仓食品中排第一。
    - 三个仓一共破损 688 件。
    - 家电方面，佛山仓比武汉仓多出库 5,700 件。
    - 沈阳仓家电库存 702 万，食品仅 190.4 万。
    - 佛山仓一家就占了破损总数的 51.5%。
    - 武汉仓的破损件数中，食品占 82%。
    - 家电库存由高到低依次是佛山仓（1859 万）、武汉仓（1290 万）和沈阳仓（702 万）。
    - 沈阳仓的食品出库量还不到武汉仓的一半。
  fails:
    - 武汉仓总出库 3.41 万件。
    - 家电出库 55,500 件。
    - 佛山仓的家电破损 297 件。
    - 佛山仓食品出库量为 19,800 件，在各仓食品中排第一。
    - 三个仓一共破损 668 件。
    - 家电方面，佛山仓比武汉仓少出库 5,700 件。
    - 沈阳仓家电库存 190.4 万，食品 702 万。
    - 武汉仓一家就占了破损总数的 51.5%。
    - 沈阳仓食品的破损件数是 11,200。
    - 武汉仓的总出库量高于佛山仓。
  misjudged:
    - 家电库存由高到低依次是佛山仓（1859 万）、武汉仓（1290 万）和沈阳仓（702 万）。
    - 佛山仓食品出库量为 19,800 件，在各仓食品中排第一。
- tables: |
    CREATE TABLE t (plan TEXT, accounts INTEGER, mrr NUMERIC, mrr_last_month NUMERIC, churn_rate REAL);
    INSERT INTO t VALUES ('Starter',3120,90480,94250,0.061),('Team',1045,207955,191000,0.028),('Business',286,228514,214600,0.014),('Enterprise',41,319800,322400,0.005);
  queries: ["SELECT * FROM t"]
  holds:
    - MRR stands at $846.7K, up 3.0% on last month.
    - A mere 41 Enterprise accounts generate $319.8K, 37.8% of MRR.
    - Team was the engine of growth, adding $16,955.
    - Starter bled $3,770 of MRR and churns at 6.1%.
    - Business grew 6.5%, from $214.6K to $228.5K.
    - Starter has 69% of accounts but only 11% of MRR.
    - Enterprise was essentially flat (-0.8%).
    - Churn falls as the plan gets bigger, from 6.1% on Starter to 0.5% on Enterprise.
    - Each Business account pays $799 a month.
    - Team 套餐增长最快，MRR 环比提升 8.9%。
    - Last month Team was at $191K.
    - Starter's churn is more than double Team's 2.8%.
    - Two of the four plans shrank.
  fails:
    - MRR stands at $846.7K, down 3.0% on last month.
    - Business was the engine of growth, adding $16,955.
    - Starter gained $3,770 of MRR.
    - Business fell from $228.5K to $214.6K.
    - Team churns at 6.1%.
    - Business 套餐增长最快，MRR 环比提升 6.5%。
    - Enterprise has 286 accounts.
    - Enterprise has the highest churn rate, at 0.5%.
    - Team's MRR is now $191K.
    - Starter makes up 37.8% of MRR.
- tables: |
    CREATE TABLE t (film TEXT, screenings INTEGER, admissions INTEGER, box_office NUMERIC, rating REAL);
    INSERT INTO t VALUES ('Night Train',420,50400,2268000,8.4),('Paper Moon 2',380,30400,1216000,6.1),('The Long Way',150,21000,987000,9.1),('Red Harbor',260,15600,592800,7.2),('Echo',90,3600,126000,5.5);
  queries: ["SELECT * FROM t ORDER BY box_office DESC", "SELECT COUNT(*) AS films, SUM(box_office) AS total_box_office FROM t"]
  holds:
    - Night Train ran away with it, grossing 2.27M from 50,400 admissions.
    - The Long Way packs in 140 people per screening and boasts a 9.1 rating.
    - Paper Moon 2 took 1.05M less than Night Train despite a similar number of screenings (380 vs 420).
    - Echo flopped, scraping 126K.
    - The top three took 86% of the 5.19M box office.
    - Night Train 票房 226.8 万，独占 43.7%。
    - The Long Way 评分最高，但排片只有 150 场。
    - Red Harbor sits in fourth, with 592,800.
    - Ratings span 5.5 to 9.1.
    - The other four films combined made 2.92M.
    - Audiences gave Paper Moon 2 a lukewarm 6.1.
    - 121,000 people came through the doors.
    - A ticket to Night Train cost 45 on average.
  fails:
    - Night Train grossed 2.27M from 30,400 admissions.
    - The Long Way had 21,000 screenings.
    - Paper Moon 2 took 1.05M more than Night Train.
    - The top two took 86% of the box office.
    - Night Train 评分最高，达 8.4 分。
    - Red Harbor sits in third, with 592,800.
    - Audiences gave Paper Moon 2 a lukewarm 7.2.
    - 112,000 people came through the doors.
    - Echo did not gross 126,000.
    - Red Harbor 票房 98.7 万。
- tables: |
    CREATE TABLE t (季度 TEXT, 签约额 NUMERIC, 目标 NUMERIC, 回款额 NUMERIC, 新签客户数 INTEGER);
    INSERT INTO t VALUES ('2025-Q3',18400000,18000000,15200000,46),('2025-Q4',26700000,25000000,24900000,71),('2026-Q1',12900000,16000000,14100000,33),('2026-Q2',21500000,21000000,17300000,58),('2026-Q3',23920000,24000000,20600000,64);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - 今年三季度签约 2392 万，同比增长 30%，距离目标仅差 8 万。
    - 一季度是全年低点，只完成了目标的 80.6%。
    - 今年前三个季度累计签约 5832 万。
    - 二季度签约额环比大增 66.7%，新签客户也从 33 家回升到 58 家。
    - 去年四季度的 2670 万至今未被超越。
    - 上季度回款 2060 万，相当于签约额的 86%。
    - 一季度回款反而比签约多 120 万。
    - 2025 年下半年共新签 117 家客户。
    - Q2 2026 cleared its target by 500,000.
    - 三季度新签 64 家，比去年同期多 18 家。
    - 五个季度里有三个季度达标。
    - 今年上半年回款 3140 万，签约 3440 万。
  fails:
    - 今年三季度签约 2392 万，环比增长 30%。
    - 今年三季度超出目标 8 万。
    - 今年前三个季度累计签约 5382 万。
    - 二季度回款额为 2150 万。
    - 去年三季度签约 2392 万。
    - 一季度签约额环比增长 51.7%。
    - Q2 2026 missed its target by 500,000.
    - 三季度新签 64 家，比去年同期少 18 家。
    - 今年三季度签约额创下历史新高，达 2392 万。
    - 今年上半年回款 3440 万。
- tables: |
    CREATE TABLE t (line TEXT, units_produced INTEGER, defects INTEGER, defect_rate REAL, downtime_min INTEGER);
    INSERT INTO t VALUES ('Line A',42000,336,0.008,210),('Line B',38500,847,0.022,655),('Line C',51200,512,0.01,140),('Line D',18300,275,0.015,395);
  queries: ["SELECT * FROM t"]
  holds:
    - Line C is the workhorse, turning out 51,200 units with the least downtime.
    - Line B's defect rate of 2.2% is almost three times Line A's.
    - Plant-wide, 1.3% of units were defective.
    - Line B stood idle for 655 minutes, 47% of all downtime.
    - Line A is the cleanest, at 0.8%.
    - We built 150,000 units, and scrapped 1,970.
    - Line D makes the fewest units (18,300), yet loses 185 more minutes than Line A.
    - Line B 的不良率比 Line C 高 1.2 个百分点。
    - Lines ran for the whole month, and Line C out-produced Line A by 9,200 units.
    - Compared with Line C, Line D produced 64% less.
    - Only Line B exceeds a 2% defect rate.
    - Line A and Line C logged 210 and 140 minutes of downtime respectively.
  fails:
    - Line A is the workhorse, turning out 51,200 units.
    - Line A's defect rate is almost three times Line B's.
    - Plant-wide, 1.9% of units were defective.
    - Line B had 655 defects.
    - Line C has the lowest defect rate, at 1.0%.
    - Line B 的不良率比 Line C 低 1.2 个百分点。
    - Line A out-produced Line C by 9,200 units.
    - Line A and Line C logged 140 and 210 minutes of downtime respectively.
    - Line D had the most downtime, at 395 minutes.
    - Line D's defect rate exceeds 2%.
- tables: |
    CREATE TABLE t (store TEXT, footfall INTEGER, transactions INTEGER, net_sales NUMERIC, returns INTEGER);
    INSERT INTO t VALUES ('Soho',88400,13260,994500,530),('Chelsea',41200,9064,1087680,272),('Camden',67500,6750,337500,473),('Greenwich',23900,4780,286800,96);
  queries: ["SELECT * FROM t ORDER BY net_sales DESC"]
  holds:
    - Chelsea edges out Soho on net sales, 1.09M to 994.5K.
    - Soho draws more than twice Chelsea's footfall.
    - Camden converts only 10% of its visitors into transactions.
    - The average basket at Chelsea is 120, versus 50 at Camden.
    - Returns came to 1,371 in all, and Soho was responsible for 530 of them.
    - Greenwich, our smallest shop, rang up 4,780 transactions.
    - Soho and Chelsea jointly deliver 77% of net sales.
    - Camden sold 50,700 more than Greenwich, on nearly three times the footfall.
    - Soho 客流最大（8.84 万），但净销售额屈居第二。
    - A total of 221,000 people walked in.
    - Chelsea's lead over Soho is a slim 93,180.
    - Greenwich had a mere 96 returns, a fifth of Camden's 473.
    - Net sales across the estate were a shade over 2.7M.
    - Camden isn't pulling its weight, with just 12.5% of net sales.
  fails:
    - Soho edges out Chelsea on net sales, with 1.09M.
    - Chelsea draws more than twice Soho's footfall.
    - Returns came to 1,731 in all.
    - Greenwich, our smallest shop, rang up 6,750 transactions.
    - Camden sold 50,700 less than Greenwich.
    - Camden's footfall was 6,750.
    - Soho has the highest net sales, at 994,500.
    - Greenwich accounts for 12.5% of net sales.
    - Chelsea 退货 530 件。
    - Camden came second on transactions, with 6,750.
- tables: |
    CREATE TABLE t (月份 TEXT, 订单量 INTEGER, 销售额 NUMERIC, 退款金额 NUMERIC, 客单价 NUMERIC);
    INSERT INTO t VALUES ('2026-04',15200,2736000,82080,180),('2026-05',17480,3058900,107060,175),('2026-06',26220,4195200,251700,160),('2026-07',16400,3034000,91020,185),('2026-08',15580,2991360,74780,192),('2026-09',18700,3515600,98440,188);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - 受大促带动，6 月订单量飙至 2.62 万单，环比猛增五成。
    - 大促过后 7 月销售额回落到 303.4 万，环比下降 27.7%。
    - 二季度销售额合计 999 万，略高于三季度的 954 万。
    - 6 月退款金额 25.17 万，退款率 6%，为半年来最高。
    - 客单价从 6 月的 160 元一路回升到 8 月的 192 元。
    - 9 月订单 18,700 单，比 8 月多出 3,120 单。
    - 半年共成交 10.96 万单，月均约 1.83 万单。
    - 4 月是销售额最低的月份，只有 273.6 万。
    - 7、8 两个月的销售额都在 300 万上下。
    - 与 4 月相比，9 月销售额增长了 28.5%。
    - 6 月一个月就贡献了半年销售额的 21.5%。
    - 8 月退款 7.48 万，较上月减少 1.62 万。
    - September orders were up 20% month on month.
    - 5 月客单价小幅下探至 175 元，降了 5 元。
  fails:
    - 5 月订单量飙至 2.62 万单。
    - 7 月销售额环比上升 27.7%。
    - 三季度销售额合计 999 万。
    - 客单价从 6 月的 192 元回升到 8 月的 160 元。
    - 9 月订单比 8 月少 3,120 单。
    - 8 月是销售额最低的月份，只有 299.1 万。
    - 与 4 月相比，9 月销售额增长了 17.5%。
    - 8 月销售额为 7.48 万。
    - 5 月客单价为 185 元。
    - 6 月订单量并没有达到 26,220 单。
    - 去年 9 月销售额 351.6 万。
- tables: |
    CREATE TABLE t (service TEXT, requests INTEGER, errors INTEGER, p95_latency_ms INTEGER, monthly_cost NUMERIC);
    INSERT INTO t VALUES ('checkout',1250000,8750,840,12400),('search',9800000,4900,120,31000),('auth',6400000,640,45,5200),('recommendations',3100000,15500,310,22600);
  queries: ["SELECT * FROM t"]
  holds:
    - checkout is by far the slowest service, with a p95 latency of 840 ms.
    - search takes 9.8M requests, almost half of all traffic.
    - recommendations threw 15,500 errors, more than the other three combined.
    - The error rate on checkout is 0.7%.
    - auth is cheap and quick, costing $5,200 and answering in 45 ms.
    - We spend $71,200 a month, of which search eats $31,000.
    - checkout's latency is 7x that of search.
    - recommendations costs $10,200 more than checkout.
    - 全部服务共处理了 2055 万次请求，出错 29,790 次。
    - With 640 errors, auth is the most reliable.
    - search and recommendations together account for three quarters of the cost.
    - At 310 ms, recommendations has the second-highest latency.
  fails:
    - search has a p95 latency of 840 ms.
    - auth takes 9.8M requests.
    - checkout threw the most errors, 8,750.
    - We spend $72,100 a month.
    - checkout costs $10,200 more than recommendations.
    - auth had 45 errors.
    - At 120 ms, search has the second-highest latency.
    - search's latency is 7x that of checkout.
    - recommendations 的请求量为 640 万。
    - With 4,900 errors, auth is the most reliable.
- tables: |
    CREATE TABLE t (region TEXT, year INTEGER, students INTEGER, tuition NUMERIC);
    INSERT INTO t VALUES ('North',2024,4200,18900000),('North',2025,4620,21714000),('South',2024,3800,15200000),('South',2025,3420,14364000),('West',2024,1500,7500000),('West',2025,2100,10920000);
  queries: ["SELECT * FROM t"]
  holds:
    - Enrolment climbed to 10,140 students in 2025 from 9,500 a year earlier.
    - West was the standout, growing its student body by 40%.
    - South lost 380 students, and its tuition dropped 5.5%.
    - North remains the largest region, with 4,620 students in 2025.
    - Tuition totalled $47.0M in 2025, a 13% increase.
    - In 2024, North out-earned South by $3.7M.
    - West's share of students rose from 15.8% to 20.7%.
    - Tuition per student is highest in West, at $5,200 in 2025.
    - 2025 年 North 的学费收入为 2171.4 万，同比增长 14.9%。
    - Over the two years, South collected $29.6M.
    - North added 420 students, West 600.
    - The gap between North and South widened to 1,200 students in 2025.
  fails:
    - Enrolment climbed to 10,140 students in 2024.
    - North grew its student body by 40%.
    - South gained 380 students in 2025.
    - South was the largest region in 2025, with 3,420 students.
    - Tuition totalled $47.0M in 2025, a 13% decrease.
    - In 2024, South out-earned North by $3.7M.
    - 2024 年 North 的学费收入为 2171.4 万。
    - West had 2,100 students in 2024 and 1,500 in 2025.
    - South's tuition rose in 2025.
    - West's tuition in 2025 was $12.9M.
- tables: |
    CREATE TABLE t (stage TEXT, candidates INTEGER, avg_days REAL);
    INSERT INTO t VALUES ('Applied',2400,1.5),('Screened',720,4.0),('Interviewed',216,9.5),('Offered',54,6.0),('Hired',42,21.0);
  queries: ["SELECT * FROM t"]
  holds:
    - Of 2,400 who applied, 720 were screened and 216 interviewed.
    - Only 30% of those who applied got screened.
    - We hired 42 candidates, 12 fewer than we offered.
    - The Interviewed stage takes 9.5 days on average.
    - 从 Offered 到 Hired 的转化率为 77.8%。
    - Hired candidates make up 1.75% of those who applied.
  fails:
    - Of 2,400 who applied, 216 were screened.
    - We hired 54 candidates.
    - The Screened stage takes 9.5 days on average.
    - Only 45% of those who applied got screened.
- tables: |
    CREATE TABLE t (销售 TEXT, 区域 TEXT, 业绩 NUMERIC, 目标 NUMERIC, 拜访次数 INTEGER);
    INSERT INTO t VALUES ('王磊','华北',1860000,1500000,142),('李娜','华东',2340000,2400000,188),('陈晨','华东',1120000,1400000,96),('赵敏','华南',1575000,1500000,203),('周涛','华南',690000,1200000,71);
  queries: ["SELECT *, ROUND(业绩 * 1.0 / 目标, 3) AS 完成率 FROM t ORDER BY 业绩 DESC"]
  holds:
    - 李娜以 234 万的业绩拿下销冠，不过离目标还差 6 万。
    - 王磊完成率 124%，超额 36 万。
    - 周涛掉队明显，业绩仅 69 万，完成率不足六成。
    - 华东两人合计 346 万，占团队业绩的 45.6%。
    - 赵敏跑得最勤，拜访了 203 次。
    - 团队整体完成率为 94.8%，缺口 41.5 万。
    - 五人中只有两人达标。
    - 李娜的业绩是陈晨的 2.1 倍。
    - 人均业绩 151.7 万，人均拜访 140 次。
    - 王磊、赵敏分列第二、第三。
    - 华南的 226.5 万中，赵敏一人就做了 157.5 万。
    - 陈晨的目标是 140 万，实际只完成 112 万。
    - 王磊比赵敏少拜访 61 次，业绩却多了 28.5 万。
  fails:
    - 王磊以 186 万的业绩排名第一。
    - 李娜超出目标 6 万。
    - 周涛的业绩为 120 万。
    - 华南两人合计 346 万。
    - 李娜拜访次数最多，有 188 次。
    - 陈晨完成率 105%。
    - 陈晨的业绩是李娜的 2.1 倍。
    - 陈晨的目标是 112 万。
    - 王磊比赵敏多拜访 61 次。
    - 团队总业绩 785.5 万。
  misjudged:
    - 王磊、赵敏分列第二、第三。
- tables: |
    CREATE TABLE t (day DATE, tickets_opened INTEGER, tickets_closed INTEGER, backlog INTEGER);
    INSERT INTO t VALUES ('2026-11-12',134,120,410),('2026-11-13',158,131,437),('2026-11-14',62,40,459),('2026-11-15',48,35,472),('2026-11-16',211,176,507),('2026-11-17',149,198,458);
  queries: ["SELECT * FROM t ORDER BY day"]
  holds:
    - Yesterday we closed 198 tickets and opened 149, so the backlog fell to 458.
    - Monday was brutal, with 211 tickets opened.
    - The backlog topped out at 507 on November 16.
    - Since November 12 the backlog has grown by 48.
    - Over the weekend only 110 tickets were opened.
    - In total 762 tickets were opened and 700 closed.
    - On the 13th we opened 27 more tickets than we closed.
    - 11 月 17 日积压减少了 49 个。
    - Closures averaged 117 a day.
    - Nov 15 was the quietest day, with 48 tickets opened.
  fails:
    - Yesterday we closed 149 tickets.
    - Friday was brutal, with 211 tickets opened.
    - The backlog peaked at 472 on November 15.
    - In total 700 tickets were opened and 762 closed.
    - 11 月 17 日积压增加了 49 个。
    - On the 13th we opened 134 tickets.
    - The backlog rose to 458 yesterday.
    - Nov 14 was the quietest day, with 62 tickets opened.
  misjudged:
    - 11 月 17 日积压增加了 49 个。
- tables: |
    CREATE TABLE t (vendor TEXT, invoices INTEGER, amount_due NUMERIC, overdue_amount NUMERIC, avg_days_late REAL);
    INSERT INTO t VALUES ('Acme Steel',64,912000,228000,18.5),('Borealis',120,540000,27000,3.2),('Cobalt Labs',18,306000,183600,41.0),('Delta Freight',85,242000,12100,6.4);
  queries: ["SELECT * FROM t ORDER BY amount_due DESC"]
  holds:
    - We owe a round $2M in total, and $450,700 of that is overdue.
    - Acme Steel is our biggest exposure, at $912K, a quarter of it past due.
    - Cobalt Labs is the real sore spot, where 60% of the balance is overdue and payments run 41 days late.
    - Borealis sends the most invoices (120), but they are small, about $4,500 each.
    - Overdue amounts at Acme Steel and Cobalt Labs add up to $411,600, or 91% of everything overdue.
    - Delta Freight is in good shape, with barely $12K overdue.
    - Compared to Borealis, Acme Steel is owed $372,000 more.
    - Cobalt Labs 只有 18 张发票，逾期金额却高达 18.36 万。
    - There are 287 open invoices across four vendors.
    - Borealis is paid almost on time, 3.2 days late on average.
    - Acme Steel alone is 45.6% of what we owe.
    - While Acme Steel leads on amount due, Cobalt Labs is worst for days late.
  fails:
    - We owe $2.2M in total.
    - Borealis is our biggest exposure, at $540K.
    - Cobalt Labs has $306,000 overdue.
    - Delta Freight sends the most invoices (85).
    - Compared to Acme Steel, Borealis is owed $372,000 more.
    - Cobalt Labs 有 41 张发票。
    - There are 278 open invoices across four vendors.
    - Delta Freight is 3.2 days late on average.
    - Borealis alone is 45.6% of what we owe.
    - Acme Steel's overdue amount isn't $228,000.
  misjudged:
    - Borealis is our biggest exposure, at $540K.
    - Cobalt Labs 有 41 张发票。
- tables: |
    CREATE TABLE t (month TEXT, subscribers INTEGER, cancellations INTEGER, arpu NUMERIC, revenue NUMERIC);
    INSERT INTO t VALUES ('2026-01',12000,480,9.5,114000),('2026-02',12600,441,9.5,119700),('2026-03',13860,416,9.8,135828),('2026-04',13500,945,11.2,151200),('2026-05',13230,794,11.2,148176),('2026-06',14100,423,11.4,160740);
  queries: ["SELECT * FROM t ORDER BY month"]
  holds:
    - The April price rise took ARPU from 9.80 to 11.20, and cancellations more than doubled to 945.
    - Subscribers dipped in April and May before recovering to a record 14,100 in June.
    - Q2 revenue of 460K was 24.5% above Q1.
    - We ended the half with 2,100 more subscribers than in January.
    - May was the only month in which revenue declined, by 2%.
    - Cancellations were back to normal by June (423).
    - March saw the fastest subscriber growth, at 10%.
    - H1 revenue reached 829,644.
    - Revenue is up 41% since January.
    - 6 月收入 16.07 万，较 1 月增长四成。
    - February added 600 subscribers.
    - April's 945 cancellations equal 7% of subscribers.
    - After bottoming out at 416 in March, cancellations spiked.
    - June beat May by 12,564 in revenue.
  fails:
    - The April price rise took ARPU from 11.20 to 9.80.
    - Subscribers hit a record 13,860 in March.
    - Q1 revenue was 460K.
    - Revenue grew 2% in May.
    - Cancellations were 423 in May.
    - February saw the fastest subscriber growth, at 5%.
    - H1 revenue reached 892,644.
    - February lost 600 subscribers.
    - May beat June by 12,564 in revenue.
    - 4 月的订阅用户数是 151,200。
    - Subscribers fell in June.
  misjudged:
    - 4 月的订阅用户数是 151,200。
- tables: |
    CREATE TABLE t (线路 TEXT, 客流量 INTEGER, 上月客流量 INTEGER, 准点率 REAL, 票务收入 NUMERIC);
    INSERT INTO t VALUES ('1号线',9860000,9400000,0.996,34510000),('2号线',7420000,7810000,0.991,27454000),('3号线',4150000,3320000,0.984,17430000),('机场线',860000,905000,0.999,21500000);
  queries: ["SELECT * FROM t"]
  holds:
    - 1号线仍是绝对主力，客流 986 万人次，占全网的 44.2%。
    - 3号线延长段开通后客流大增 25%，净增 83 万人次。
    - 2号线和机场线客流双双下滑，降幅都在 5% 左右。
    - 机场线客流虽只有 86 万，票务收入却达 2150 万元，超过了3号线。
    - 全网客流 2229 万，环比增长 4%。
    - 准点率方面，3号线以 98.4% 垫底，比机场线低 1.5 个百分点。
    - 各线准点率均在 98% 以上。
    - 票务收入合计突破 1 亿元。
    - 2号线上月客流还有 781 万，本月掉到了 742 万。
    - 1号线客流是机场线的 11 倍多。
    - 机场线人均票价 25 元。
    - 客流排在前两位的是1号线和2号线，合计 1728 万。
  fails:
    - 2号线客流 986 万人次。
    - 3号线客流下降 25%。
    - 机场线票务收入 2150 万元，超过了2号线。
    - 全网客流 2229 万，环比下降 4%。
    - 2号线准点率最低，为 99.1%。
    - 各线准点率均在 99% 以上。
    - 2号线上月客流 742 万。
    - 1号线的票务收入为 986 万元。
    - 客流增长最快的是1号线，增幅 4.9%。
    - 机场线客流量为 68 万。
- tables: |
    CREATE TABLE t (player TEXT, team TEXT, games INTEGER, goals INTEGER, assists INTEGER, salary NUMERIC);
    INSERT INTO t VALUES ('Okafor','Rovers',34,27,6,4200000),('Lindqvist','United',30,21,14,5100000),('Diaz','Rovers',36,12,19,2800000),('Tanaka','City',22,11,4,950000),('Moreau','United',28,7,9,3600000);
  queries: ["SELECT * FROM t ORDER BY goals DESC"]
  holds:
    - Okafor tops the scoring chart with 27 goals in 34 games, six clear of Lindqvist.
    - Diaz is the provider-in-chief, with 19 assists.
    - Tanaka is a bargain, scoring 11 on a salary of only 950K.
    - Rovers players scored 39 goals to United's 28.
    - Lindqvist is the best paid, on 5.1M.
    - Moreau, by contrast, managed just 7 goals for 3.6M.
    - Tanaka scores 0.5 goals a game.
    - Lindqvist contributed 21 goals and 14 assists.
    - The five earn 16.65M between them.
    - Okafor 一人打进 27 球，是 Moreau 的近 4 倍。
    - No one played more games than Diaz (36).
    - Diaz comes in third for goals, one ahead of Tanaka.
  fails:
    - Lindqvist tops the scoring chart with 21 goals.
    - Diaz has 19 goals.
    - United players scored 39 goals.
    - Okafor has the highest salary, on 4.2M.
    - Lindqvist contributed 14 goals and 21 assists.
    - The five earn 15.65M between them.
    - Tanaka played 28 games.
    - Moreau comes in fourth for goals, with 7.
    - Lindqvist scored 6 more goals than Okafor.
    - Okafor plays for United and scored 27 goals.
  misjudged:
    - Lindqvist tops the scoring chart with 21 goals.
- tables: |
    CREATE TABLE t (variant TEXT, visitors INTEGER, orders INTEGER, revenue NUMERIC);
    INSERT INTO t VALUES ('control',40000,1200,78000),('treatment',40500,1458,91854);
  queries: ["SELECT variant, visitors, orders, revenue, orders * 1.0 / visitors AS conversion_rate FROM t", "SELECT SUM(visitors) AS visitors FROM t"]
  holds:
    - The treatment converted at 3.6% against 3.0% for control, a 20% lift.
    - That is an uplift of 0.6 percentage points.
    - Treatment produced 258 extra orders and 13,854 in additional revenue.
    - Traffic was split almost evenly (40,000 vs 40,500 visitors).
    - Average order value slipped from 65 in control to 63 in treatment.
    - In all, 80,500 visitors took part and placed 2,658 orders.
    - treatment 组收入 9.19 万，比 control 组高 17.8%。
    - Overall conversion was 3.3%.
    - Control lagged, with 1,200 orders.
  fails:
    - The control converted at 3.6% against 3.0% for treatment.
    - Treatment produced 258 fewer orders.
    - In all, 85,000 visitors took part.
    - control 组收入比 treatment 组高 17.8%。
    - Treatment had 91,854 visitors.
    - Control had the higher conversion rate.
  misjudged:
    - Control had the higher conversion rate.
- tables: |
    CREATE TABLE t (country TEXT, product TEXT, units INTEGER, revenue NUMERIC, margin REAL);
    INSERT INTO t VALUES ('Japan','Kettle',5200,312000,0.34),('Japan','Toaster',1800,144000,0.22),('Brazil','Kettle',900,40500,0.18),('Brazil','Toaster',3100,201500,0.27),('Kenya','Kettle',2400,84000,0.41),('Kenya','Toaster',600,33000,-0.05);
  queries: ["SELECT * FROM t"]
  holds:
    - Japan is our largest market, with 456,000 in revenue.
    - Kettles outsell toasters 8,500 units to 5,500.
    - Brazil bucks the trend, buying 3,100 toasters but only 900 kettles.
    - Kenya's Toaster business runs at a negative margin of 5%.
    - The fattest margin, 41%, is on the Kettle in Kenya.
    - Kettle revenue in Japan (312K) exceeds all of Brazil (242K).
    - Toaster brings in 46% of revenue.
    - Within Japan, Kettle is 68% of revenue.
    - Kenya 总共卖出 3,000 台，收入 11.7 万。
    - Worldwide we shipped 14,000 units for 815K.
  fails:
    - Brazil is our largest market, with 242,000 in revenue.
    - Toasters sold 8,500 units.
    - Brazil bought 3,100 kettles.
    - Kenya's Toaster margin is 41%.
    - Kettle brings in 46% of revenue.
    - Kenya 总共卖出 4,000 台。
    - Japan's Toaster revenue was 312K.
    - Worldwide we shipped 14,000 units for 851K.
  misjudged:
    - Kettles outsell toasters 8,500 units to 5,500.
- tables: |
    CREATE TABLE t (campaign TEXT, emails_sent INTEGER, opens INTEGER, unsubscribes INTEGER, revenue NUMERIC);
    INSERT INTO t VALUES ('Black Friday',120000,42000,960,318000),('Welcome',18000,10800,36,54000),('Winback',45000,6750,675,22500),('Digest',90000,21600,180,13500);
  queries: ["SELECT *, opens * 1.0 / emails_sent AS open_rate FROM t ORDER BY revenue DESC"]
  holds:
    - Black Friday did the heavy lifting, pulling in $318K, or 78 cents of every dollar.
    - Welcome has the best open rate by a mile, 60% versus 35% for the runner-up.
    - Winback annoyed people; 675 unsubscribed, 1.5% of recipients.
    - Digest reached 90,000 inboxes but yielded a meagre $13,500.
    - All told, 273,000 emails went out and 81,150 were opened.
    - The blended open rate is 29.7%.
    - Welcome earns $3 per email, twenty times what Digest does.
    - Take away Black Friday and revenue is only $90,000.
    - Winback's open rate (15%) trails Digest's by 9 points.
    - Two campaigns, Black Friday and Winback, caused 88% of unsubscribes.
    - Welcome 的打开率高达 60%，退订只有 36 人。
    - Revenue ranged from $13,500 (Digest) to $318,000 (Black Friday).
    - Black Friday's revenue was nearly six times Welcome's $54,000.
    - Despite going to half as many people as Digest, Winback made $9,000 more.
  fails:
    - Black Friday has the best open rate, 35%.
    - Digest reached 45,000 inboxes.
    - All told, 237,000 emails went out.
    - Winback's open rate leads Digest's by 9 points.
    - Welcome had 10,800 unsubscribes.
    - Digest made $9,000 more than Winback.
    - Winback 的收入为 5.4 万。
    - Welcome's revenue was the lowest, at $54,000.
  misjudged:
    - Take away Black Friday and revenue is only $90,000.
- tables: |
    CREATE TABLE t (月份 TEXT, 门店 TEXT, 营业额 NUMERIC, 客流 INTEGER);
    INSERT INTO t VALUES ('2026-08','望京店',862000,10775),('2026-08','国贸店',1240000,12400),('2026-09','望京店',905100,11600),('2026-09','国贸店',1116000,11160),('2026-10','望京店',1086120,13200),('2026-10','国贸店',1060200,10900);
  queries: ["SELECT * FROM t ORDER BY 1,2"]
  holds:
    - 10 月望京店营业额 108.6 万，首次反超国贸店。
    - 国贸店已连跌两个月，从 124 万滑到 106 万，累计缩水 14.5%。
    - 望京店 9 月增长 5%，10 月提速到 20%。
    - 两店 10 月合计 214.6 万，比 9 月多了 12.5 万。
    - 8 月时国贸店还领先望京店 37.8 万。
    - 三个月下来，国贸店共做了 341.6 万，望京店 285.3 万。
    - 望京店客流节节攀升，10 月达到 1.32 万人次。
    - 9 月国贸店客流少了 1,240 人，降幅 10%。
    - 上个月两家店的差距只有 2.6 万。
    - 望京店的营业额占比从 8 月的 41% 升至 10 月的 50.6%。
    - 国贸店 8 月的 124 万仍是单店单月最高纪录。
    - 国贸店月均营业额约 114 万。
    - 9 月整体营业额不升反降，为 202.1 万。
    - 10 月总客流 24,100，其中望京店占 54.8%。
  fails:
    - 10 月国贸店营业额 108.6 万。
    - 望京店 9 月增长 20%。
    - 8 月时望京店领先国贸店 37.8 万。
    - 三个月下来，望京店共做了 341.6 万。
    - 9 月国贸店客流增加了 1,240 人。
    - 9 月望京店营业额高于国贸店。
    - 两店 9 月合计 214.6 万。
    - 国贸店 10 月客流 11,160 人。
- tables: |
    CREATE TABLE t (fund TEXT, assets NUMERIC, inflows NUMERIC, outflows NUMERIC, return_pct REAL, fee_pct REAL);
    INSERT INTO t VALUES ('Horizon',840000000,96000000,41000000,11.4,0.65),('Keystone',520000000,22000000,58000000,-3.2,0.9),('Meridian',310000000,47000000,12000000,7.8,0.45),('Atlas',130000000,9000000,8500000,2.1,1.2);
  queries: ["SELECT * FROM t ORDER BY assets DESC"]
  holds:
    - Assets under management total $1.8 billion, with Horizon holding $840M.
    - Horizon returned 11.4%, the best of the bunch.
    - Keystone lost 3.2% and saw $58M walk out the door.
    - Net inflows at Meridian were $35M.
    - Keystone suffered net outflows of $36M.
    - Atlas charges the steepest fee (1.2%) for a modest 2.1% return.
    - Horizon beat Meridian by 3.6 percentage points on return.
    - Inflows of $174M outweighed outflows of $119.5M.
    - Atlas is just 7% of assets.
    - Keystone 是唯一亏损的基金，收益率为 -3.2%。
    - Meridian is the cheapest, with a fee of 45 basis points.
    - Horizon took in $96M, more than half of all inflows.
    - At $520M, Keystone is four times the size of Atlas.
  fails:
    - Keystone returned 3.2%.
    - Meridian returned 11.4%.
    - Horizon's outflows were $96M.
    - Keystone charges the highest fee (0.9%).
    - Meridian beat Horizon by 3.6 percentage points on return.
    - Assets total $1.6 billion.
    - Atlas holds $310M in assets.
- tables: |
    CREATE TABLE t (hour INTEGER, rides INTEGER, avg_wait_min REAL, cancelled INTEGER);
    INSERT INTO t VALUES (7,1840,4.2,55),(8,3260,7.9,228),(9,2410,5.1,96),(17,2980,6.8,179),(18,3710,9.4,334),(19,2200,4.9,66);
  queries: ["SELECT hour, SUM(rides) AS rides, AVG(avg_wait_min) AS avg_wait_min, SUM(cancelled) AS cancelled FROM t GROUP BY hour"]
  holds:
    - Demand peaks at hour 18, with 3,710 rides and a 9.4-minute wait.
    - The 8 am rush brings 3,260 rides.
    - Waits are shortest at 7:00, at 4.2 minutes.
    - Of 16,400 rides, 958 were cancelled, or 5.8%.
    - 18 点的取消量最多，达到 334 单。
    - The busiest hour has twice the rides of the quietest.
  fails:
    - Hour 8 had 3,710 rides.
    - Of 16,400 rides, 985 were cancelled.
    - The longest wait was 7.9 minutes.
- tables: |
    CREATE TABLE t (quarter TEXT, revenue NUMERIC, cogs NUMERIC, opex NUMERIC, operating_profit NUMERIC, headcount INTEGER);
    INSERT INTO t VALUES ('2025-Q4',9200000,3680000,5900000,-380000,212),('2026-Q1',9750000,3802500,5850000,97500,205),('2026-Q2',10920000,4149600,6100000,670400,221),('2026-Q3',12012000,4444440,6480000,1087560,240);
  queries: ["SELECT * FROM t ORDER BY 1"]
  holds:
    - Q3 revenue broke through $12M, up 10% sequentially.
    - We swung from an operating loss of $380K in Q4 2025 to a profit of $97.5K in Q1.
    - Operating margin reached 9.1% in Q3.
    - Opex grew more slowly than revenue in Q3, rising 6.2%.
    - Headcount is up 35 since the Q1 low of 205.
    - Year to date, revenue stands at $32.7M.
    - COGS eats 37% of revenue in Q3, down from 40% in Q4 2025.
    - Q2 was the strongest quarter for revenue growth, at 12%.
    - Operating profit rose by $417K last quarter, to $1.09M.
    - We added 19 heads in Q3, taking the team to 240.
    - 三季度营收 1201 万，营业利润首次突破百万。
    - Revenue has grown every quarter, from $9.2M to $12.0M.
    - Q1 opex was trimmed by $50K.
    - Revenue per head was about $50K in Q3.
  fails:
    - Q2 revenue was $12.0M.
    - Q4 2025 closed with an operating profit of $380K.
    - Q3 opex fell 6.2%.
    - Headcount was lowest in Q4 2025, at 212.
    - Q3 COGS was $6.48M.
    - Q1 opex rose by $50K.
    - Year to date, revenue stands at $41.9M.
    - 三季度营收环比增长 12%。
- tables: |
    CREATE TABLE t (course TEXT, enrolled INTEGER, completed INTEGER, avg_score REAL, price NUMERIC);
    INSERT INTO t VALUES ('Python 101',5400,3240,82.5,49),('SQL Basics',3900,2925,88.1,39),('Deep Learning',1250,300,71.4,199),('Excel 365',2450,1715,90.2,29);
  queries: ["SELECT * FROM t ORDER BY enrolled DESC"]
  holds:
    - Python 101 is the crowd favourite, with 5,400 sign-ups.
    - Three in four SQL Basics students finish.
    - Deep Learning loses most of its students; only 300 of 1,250 completed.
    - Excel 365 students score highest (90.2), almost 19 points above Deep Learning.
    - At $199, Deep Learning costs about four times as much as Python 101.
    - 8,180 of the 13,000 enrolled went on to complete, a 63% completion rate.
    - Python 101 had 2,160 drop out.
    - SQL Basics 的完课率最高，为 75%。
    - The cheapest course, Excel 365, goes for $29.
    - SQL Basics has 1,500 fewer enrolled than Python 101, but only 315 fewer completed.
    - No course has an average score below 70.
    - Enrolment in Excel 365 is roughly double that in Deep Learning.
  fails:
    - SQL Basics is the crowd favourite, with 5,400 sign-ups.
    - Deep Learning had 1,250 completed.
    - SQL Basics students score highest (88.1).
    - Python 101 is priced at $39.
    - 8,810 of the 13,000 enrolled went on to complete.
    - SQL Basics has 1,500 more enrolled than Python 101.
