# Nineteen businesses, written to find the true statements that were refused. Model-labelled.
- tables: |
    CREATE TABLE t (genre TEXT, titles INTEGER, copies_sold INTEGER, revenue NUMERIC, returned_copies INTEGER, gross_profit NUMERIC);
    INSERT INTO t VALUES ('Crime',1450,62300,809900,1870,307800),('Children',2100,71800,646200,1080,290800),('Cookery',520,14900,402300,1340,128700),('History',980,16400,360800,490,137100),('Poetry',310,2600,31200,210,9400);
  queries: ["SELECT * FROM t ORDER BY revenue DESC"]
  holds:
    - Crime pays the rent, bringing in $809,900 of the shop's $2.25M.
    - Children shifts more copies than Crime (71,800 vs. 62,300), but at $9 a copy it earns less.
    - The gross margin on Children is 45%, seven points better than Crime's 38%.
    - Cookery has a returns problem, as 9% of copies come back.
    - Poetry is a rounding error at 1.4% of revenue.
    - We stock 5,360 titles and sold 168,000 copies, about 31 per title.
    - Crime and Children deliver 68.5% of gross profit from 66% of the titles.
    - History makes more profit than Cookery on less revenue.
    - Cookery books are the priciest, averaging $27 a copy against a shop-wide $13.40.
    - Crime's revenue is 26 times Poetry's.
    - Returns totalled 4,990 copies, and Crime was responsible for the largest number (1,870).
    - Drop Poetry and you would lose only $9,400 of profit.
    - The remaining three genres add up to $794,300, slightly less than Crime on its own.
    - History sold 10% more copies than Cookery while stocking nearly twice as many titles.
    - Crime 收入 81 万，毛利 30.8 万，两项均排第一。
    - Children 的销量是 History 的 4.4 倍。
    - Net of returns, Cookery sold 13,560 copies.
    - Gross profit was $873.8K, a margin of 38.8%.
    - Crime leads on revenue ($810K), Children on volume (71.8K copies).
    - With a return rate of 1.5%, Children is the safest bet.
    - Only $17,000 of profit separates Crime from Children.
    - Revenue per title is highest in Cookery ($774) and lowest in Poetry ($101).
    - The cost of goods for Crime was $502,100.
    - Poetry's 310 titles sold a meagre 2,600 copies, or about 8 each.
    - Children is 20% behind Crime in revenue, though the profit gap is just 5.5%.
  fails:
    - Crime sold 71,800 copies.
    - Cookery's gross profit was $137,100.
    - Children's gross margin is 54%.
    - Poetry accounts for 4.1% of revenue.
    - History earned $41,500 more revenue than Cookery.
    - Crime's revenue is 16 times Poetry's.
    - Crime holds 37.1% of revenue.
    - Returns totalled 4,490 copies.
    - History has more titles than Crime.
    - Cookery averages $22 a copy.
  misjudged:
    - The cost of goods for Crime was $502,100.
- tables: |
    CREATE TABLE t (month TEXT, subscribers INTEGER, activations INTEGER, disconnects INTEGER, service_revenue NUMERIC);
    INSERT INTO t VALUES ('2026-04',512000,21000,15400,19456000),('2026-05',519300,23500,16200,19837000),('2026-06',521100,19800,18000,19698000),('2026-07',517600,17200,20700,19410000),('2026-08',526900,26400,17100,20075000),('2026-09',541200,30100,15800,20944000);
  queries: ["SELECT * FROM t ORDER BY month"]
  holds:
    - The base ended September at 541,200 subscribers, 29,200 more than in April.
    - July was the one bad month, when disconnects (20,700) outran activations (17,200) and the base shrank by 3,500.
    - Net adds swung from -3,500 in July to +14,300 in September.
    - Monthly churn peaked at 4.0% in July before easing to 2.9%.
    - ARPU was $38.70 in September, up from $38.00 in April.
    - Service revenue crossed $20M in August and grew another 4.3% the following month.
    - Activations recovered strongly after July, rising 53% in August and 14% in September.
    - Q3 revenue of $60.4M was 2.4% higher than Q2's $59.0M.
    - In total 138,000 lines were activated and 103,200 disconnected.
    - Revenue dipped in both June and July, losing $427K from its May level.
    - Disconnects are back down to 15,800, close to the April low of 15,400.
    - September was the best month on almost every measure, with 30,100 activations and $20.9M in revenue.
    - 9 月用户数 54.12 万，较 4 月增长 5.7%，收入同期增长 7.6%。
    - 7 月是唯一用户数下降的月份，当月流失 2.07 万户。
    - 二季度收入 5,899 万，三季度增至 6,043 万。
    - Activations ran at 23,000 a month on average.
    - Between the July trough and September, activations rose by three quarters.
    - Revenue stayed in a narrow band of $19.4M–$20.9M.
    - For every disconnect in September there were 1.9 activations.
    - Subscriber growth accelerated from 1.8% in August to 2.7% in September.
    - June looked fine on the surface (521,100 subscribers), but activations had already fallen 16%.
    - The last three months account for 53% of activations.
    - Compared with April, September had 9,100 more activations and only 400 more disconnects.
    - After three months of rising disconnects, August brought a 17% drop.
    - The latest month added $869K of revenue.
  fails:
    - Subscribers rose by 3,500 in July.
    - August had 30,100 activations.
    - Disconnects peaked in June at 18,000.
    - Service revenue grew 6.3% in September.
    - Q3 revenue was $59.0M.
    - In May there were 23,500 disconnects.
    - 8 月收入环比下降 3.4%。
    - Activations rose 35% in August.
    - Revenue increased in July.
    - The base ended September at 514,200 subscribers.
  misjudged:
    - Revenue dipped in both June and July, losing $427K from its May level.
    - Between the July trough and September, activations rose by three quarters.
- tables: |
    CREATE TABLE t (渠道 TEXT, 本月销售额 NUMERIC, 上月销售额 NUMERIC, 订单数 INTEGER, 推广费 NUMERIC);
    INSERT INTO t VALUES ('天猫',3860000,3510000,32400,579000),('抖音',2940000,1960000,42000,882000),('京东',1720000,1850000,11900,206400),('小程序',880000,800000,5500,44000),('拼多多',600000,750000,12000,108000);
  queries: ["SELECT * FROM t ORDER BY 本月销售额 DESC"]
  holds:
    - 本月全渠道销售额刚好 1,000 万元，比上月的 887 万元多了 113 万元，增幅 12.7%。
    - 增长主要靠抖音，它从 196 万涨到 294 万，贡献了 87% 的增量。
    - 天猫依旧是第一大渠道，占比 38.6%，但领先抖音的优势已缩小到 92 万元。
    - 京东和拼多多双双下滑，降幅分别为 7.0% 和 20.0%。
    - 抖音的增长是花钱买来的，推广费 88.2 万元，占销售额的 30%，而天猫只有 15%。
    - 小程序投产比最高，4.4 万元推广费带来 88 万元销售额，ROI 达到 20。
    - 从客单价看，小程序 160 元最高，拼多多 50 元最低。
    - 抖音订单量 4.2 万单，已经超过天猫（3.24 万单）。
    - 推广费合计 181.94 万元，抖音一家就花掉近一半。
    - 五个渠道里三个增长、两个下降。
    - 天猫、小程序的增速都在 10% 左右。
    - 拼多多订单数与京东相当（1.2 万对 1.19 万），销售额却只有京东的 35%。
    - 剔除抖音后，其余渠道销售额为 706 万元，仅增长 2.2%。
    - 天猫和抖音合计 680 万元，占到了 68%。
    - 京东少卖了 13 万元，排名仍是第三。
    - 平均每单推广成本，抖音为 21 元，小程序仅 8 元。
    - 抖音销售额占比由上月的 22.1% 提升至 29.4%，提高了 7.3 个百分点。
    - 全月共成交 10.38 万单，整体客单价约 96 元。
    - 上月拼多多还有 75 万元，本月只剩 60 万元。
    - 抖音环比大涨五成，是增长最快的渠道。
    - 小程序虽然只占 8.8%，但几乎不花推广费。
    - 天猫的体量是京东的 2.2 倍、拼多多的 6.4 倍。
    - 建议控制抖音投放：其推广费比天猫高 52%，销售额却低 24%。
    - 下滑的两个渠道一共少了 28 万元。
    - 销售额超过 100 万元的渠道有 3 个。
  fails:
    - 京东本月销售额 185 万元。
    - 拼多多环比增长 20%。
    - 抖音推广费 57.9 万元。
    - 天猫订单数最多，为 3.24 万单。
    - 全渠道销售额环比增长 17.2%。
    - 小程序占比 18.8%。
    - 抖音销售额比天猫多 92 万元。
    - 天猫环比增长 50%。
    - 京东客单价 160 元。
    - 推广费合计 191.94 万元。
- tables: |
    CREATE TABLE t (ward TEXT, beds INTEGER, admissions INTEGER, occupancy REAL, avg_stay_days REAL, readmissions INTEGER);
    INSERT INTO t VALUES ('Cardiology',48,2920,0.92,5.5,350),('Orthopaedics',36,2410,0.81,4.4,145),('Maternity',30,3650,0.70,2.1,73),('Geriatrics',54,1580,0.97,12.1,316),('Paediatrics',22,1740,0.63,2.9,87);
  queries: ["SELECT * FROM t"]
  holds:
    - Geriatrics is effectively full at 97% occupancy, and patients stay 12.1 days on average.
    - One in five Geriatrics patients is readmitted.
    - Maternity admits the most patients (3,650) with only 30 beds, thanks to short stays of about two days.
    - The hospital has 190 beds and recorded 12,300 admissions.
    - Cardiology and Geriatrics both run above 90%, while Paediatrics has room to spare at 63%.
    - Cardiology accounts for 24% of admissions but 36% of readmissions.
    - The overall readmission rate is 7.9%.
    - A stay in Geriatrics lasts more than twice as long as one in Cardiology (5.5 days).
    - There is a 34-point spread in occupancy between the fullest and the emptiest ward.
    - Orthopaedics sits in the middle, with 36 beds, 81% occupancy and a 4.4-day stay.
    - Each Maternity bed turned over 122 times.
    - Paediatrics 床位最少（22 张），使用率也最低。
    - 37% of Paediatrics beds stand empty.
    - Readmissions are concentrated in two wards, Cardiology (350) and Geriatrics (316), which make up 69% of the 971 total.
    - Despite having the most beds, Geriatrics had the fewest admissions, 1,580.
    - Maternity's readmission rate of 2% is a tenth of that in Geriatrics.
    - Cardiology took 510 more patients than Orthopaedics, using 12 more beds.
    - Occupancy averages about 81% across the wards.
    - Stays are shortest in Maternity (2.1 days) and Paediatrics (2.9 days).
    - Of Cardiology's 2,920 patients, 350 came back.
  fails:
    - Cardiology is 97% occupied.
    - Maternity has 36 beds.
    - Orthopaedics had 2,140 admissions.
    - Cardiology has the longest average stay, at 5.5 days.
    - Geriatrics had 316 admissions.
    - The hospital has 210 beds.
    - Maternity's occupancy is higher than Orthopaedics'.
    - Cardiology accounts for 42% of admissions.
- tables: |
    CREATE TABLE t (year INTEGER, market TEXT, cases INTEGER, export_value NUMERIC);
    INSERT INTO t VALUES (2024,'Japan',42000,5040000),(2025,'Japan',46200,5775000),(2024,'Canada',68000,5440000),(2025,'Canada',61200,5202000),(2024,'Brazil',15000,900000),(2025,'Brazil',27000,1566000),(2024,'Norway',23000,2300000),(2025,'Norway',22500,2362500);
  queries: ["SELECT * FROM t ORDER BY year, export_value DESC"]
  holds:
    - Export value rose 9% in 2025, to $14.9M, on 6% more cases.
    - Japan replaced Canada as our most valuable market, at $5.78M versus $5.20M.
    - Canada still takes the most cases (61,200), although that is 10% fewer than in 2024.
    - Brazil is the breakout market, where volume soared 80% and value 74%.
    - Norway bought 500 fewer cases but paid $62,500 more.
    - Japan paid $125 a case in 2025, more than double the $58 that Brazil paid.
    - Japan added $735K and Brazil $666K, more than offsetting Canada's $238K decline.
    - Brazil's share of cases went from 10% to 17%.
    - Over the two years we shipped 304,900 cases.
    - Japan and Canada together were 74% of 2025 value.
    - In 2024 Canada led Japan by $400,000.
    - Brazil passed Norway in volume in 2025 (27,000 cases to 22,500).
    - 2025 年出口额 1,490.55 万，其中 Japan 577.5 万，同比增长 14.6%。
    - Canada 是唯一出口额下降的市场，降幅 4.4%。
    - "**Japan** – $5.78M (+14.6%)\n**Canada** – $5.20M (−4.4%)\n**Norway** – $2.36M (+2.7%)\n**Brazil** – $1.57M (+74.0%)"
    - The average price per case edged up from $92 to $95.
    - Brazil remains the smallest market by value, at 10.5% of the 2025 total.
    - Volumes fell in two markets and rose in two.
    - Norway was flat, at around 23,000 cases in both years.
    - Total cases increased by 8,900, from 148,000 to 156,900.
  fails:
    - Canada's export value grew 4.4% in 2025.
    - Japan took 42,000 cases in 2025.
    - Brazil's cases rose 60%.
    - Canada was the top market by value in 2025, at $5.20M.
    - Export value in 2024 was $14.9M.
    - Norway 2025 年出口额 156.6 万。
    - In 2024 Japan led Canada by $400,000.
    - Over the two years we shipped 340,900 cases.
- tables: |
    CREATE TABLE w (week TEXT, orders_picked INTEGER, labor_hours INTEGER, mispicks INTEGER);
    INSERT INTO w VALUES ('2026-10-12',18400,920,147),('2026-10-19',19900,948,139),('2026-10-26',23100,1155,254),('2026-11-02',27600,1472,386),('2026-11-09',34500,1725,345);
    CREATE TABLE s (shift TEXT, headcount INTEGER, orders INTEGER, overtime_pay NUMERIC);
    INSERT INTO s VALUES ('Morning',22,55575,8200),('Evening',18,43225,12900),('Overnight',12,24700,19400);
  queries: ["SELECT * FROM w ORDER BY week", "SELECT * FROM s"]
  holds:
    - Volume has climbed every week, reaching 34,500 orders in the week of November 9.
    - That is 87.5% above the 18,400 orders of five weeks ago.
    - The warehouse picked 123,500 orders in 6,220 hours, just under 20 an hour.
    - Mispicks were worst in the week of Nov 2, when 386 orders (1.4%) went wrong.
    - Last week's error rate improved to 1.0% even though volume rose 25%.
    - The Morning shift handles 45% of orders with 22 of the 52 staff.
    - Overnight is the smallest crew but runs up the most overtime ($19,400, 48% of the total).
    - Labor hours nearly doubled, from 920 to 1,725.
    - Overtime per head is about $1,617 Overnight, compared with $373 in the Morning.
    - Evening picked 12,350 fewer orders than Morning.
    - 最近一周拣货 3.45 万单，比前一周多 6,900 单，错拣 345 单。
    - Overnight 只有 12 人，加班费却是 Morning 的 2.4 倍。
    - There were 1,271 mispicks in all, over half of them in the last two weeks.
    - Productivity was best in the week of October 19, at 21 orders per hour.
    - Overtime cost $40,500 across the three shifts.
    - Mispicks fell by 41 last week.
    - A Morning worker picks 2,526 orders on average, 23% more than an Overnight one.
    - Weekly orders averaged 24,700.
  fails:
    - Evening has a headcount of 22.
    - Mispicks rose by 41 in the week of November 9.
    - The week of October 26 took 1,472 labor hours.
    - Morning has the highest overtime pay, at $8,200.
    - The warehouse picked 132,500 orders.
    - Overnight handles 35% of orders.
- tables: |
    CREATE TABLE t (项目 TEXT, 预算 NUMERIC, 实际支出 NUMERIC, 进度 REAL, 延期天数 INTEGER);
    INSERT INTO t VALUES ('数据中台',5000000,5750000,0.9,45),('门店改造',12000000,9600000,0.75,12),('会员系统',1800000,1710000,1.0,0),('仓储自动化',8000000,3200000,0.35,60);
  queries: ["SELECT * FROM t"]
  holds:
    - 四个项目总预算 2,680 万元，目前已花 2,026 万元，预算执行率 75.6%。
    - 数据中台已超支 75 万元（15%），进度却只到 90%。
    - 会员系统按期完成，还省下了 9 万元。
    - 仓储自动化风险最大：进度仅 35%，已延期 60 天。
    - 门店改造预算最高，达 1,200 万元，已用掉八成，还剩 240 万元。
    - 三个项目存在延期，平均延期 39 天。
    - 仓储自动化花了 40% 的预算，只完成了 35% 的工作。
    - 门店改造一项就占全部支出的 47.4%。
    - 除数据中台外，其他项目都没有超预算。
    - 数据中台的延期天数比门店改造多 33 天。
    - 尚未使用的预算还有 654 万元。
    - 数据中台原计划投入 500 万元，实际花了 575 万元。
    - 会员系统规模最小，预算不到 200 万元。
    - 仓储自动化的进度落后门店改造 40 个百分点。
    - 数据中台 is ¥750K over budget and 45 days late.
    - 门店改造的支出是仓储自动化的三倍。
    - 各项目进度从 35% 到 100% 不等，平均 75%。
  fails:
    - 数据中台实际支出 500 万元。
    - 门店改造超支 240 万元。
    - 仓储自动化延期 45 天。
    - 会员系统进度 90%。
    - 总预算 2,860 万元。
    - 仓储自动化预算最高，为 800 万元。
  misjudged:
    - 仓储自动化风险最大：进度仅 35%，已延期 60 天。
    - 三个项目存在延期，平均延期 39 天。
- tables: |
    CREATE TABLE t (truck TEXT, days_open INTEGER, meals INTEGER, sales NUMERIC, food_cost NUMERIC, tips NUMERIC);
    INSERT INTO t VALUES ('Taco Loco',240,52800,607200,188200,48600),('Bao Down',210,37800,491400,171990,29500),('Green Bowl',180,21600,302400,114900,27200),('Smokehouse',120,19200,345600,148600,20700);
  queries: ["SELECT * FROM t ORDER BY sales DESC"]
  holds:
    - The fleet served 131,400 meals and grossed $1.75M.
    - Taco Loco is the workhorse, open 240 days and serving 220 meals a day.
    - Smokehouse trades only half as many days as Taco Loco but takes the most per day ($2,880).
    - Ingredients eat 43 cents of each dollar at Smokehouse, versus 31 cents at Taco Loco.
    - Green Bowl's customers are the most generous, tipping 9% on average.
    - Bao Down finished second, $115,800 behind the leader.
    - "Sales less food cost: Taco Loco $419,000, Bao Down $319,410, Smokehouse $197,000, Green Bowl $187,500."
    - Smokehouse out-earns Green Bowl despite serving 2,400 fewer meals.
    - Tips added $126,000, equivalent to 7.2% of sales.
    - Prices run from $11.50 a meal at Taco Loco to $18 at Smokehouse.
    - The two leaders generate 63% of sales.
    - No truck sold less than $300K.
    - Bao Down 营业 210 天，卖出 3.78 万份，食材成本率 35%。
    - Green Bowl is last in sales but third in meals.
    - At $607K, Taco Loco's sales are double those of Green Bowl.
    - Food costs across all trucks were about $624K (35.7% of sales).
    - Bao Down's 37,800 meals translated into $491,400.
    - The spread between the best and worst truck is $304,800.
    - Taco Loco also collects the lion's share of tips, $48.6K of $126K.
    - Relative to Bao Down, Taco Loco sells 40% more meals for 24% more revenue.
  fails:
    - Green Bowl served 19,200 meals.
    - Bao Down's food cost was $491,400.
    - Taco Loco was open 210 days.
    - Smokehouse collected $27,200 in tips.
    - The fleet grossed $1.57M.
    - Bao Down generates 38% of sales.
    - Green Bowl sold $43,200 more than Smokehouse.
    - Taco Loco served 48,600 meals.
  misjudged:
    - Taco Loco served 48,600 meals.
- tables: |
    CREATE TABLE t (faculty TEXT, applicants INTEGER, offers INTEGER, enrolled INTEGER, tuition NUMERIC);
    INSERT INTO t VALUES ('Engineering',8400,2520,1134,15876000),('Business',11200,3920,1372,21952000),('Arts',4600,3220,966,9660000),('Medicine',6000,480,408,12240000),('Law',3500,1050,420,6300000);
  queries: ["SELECT * FROM t"]
  holds:
    - We received 33,700 applications and made 11,190 offers; 4,300 students took up a place.
    - Medicine is by far the most selective, accepting just 8% of applicants.
    - It also has the best yield, since 85% of those offered a place enrol.
    - Arts admits 70% of those who apply but converts only 30% of its offers.
    - Business is the largest faculty by every measure, with 1,372 new students and $22.0M in tuition.
    - There were 12.5 applicants for every offer in Medicine.
    - Engineering turned away 5,880 applicants.
    - Medicine has under a tenth of the students but 18.5% of tuition income.
    - Law and Medicine enrol similar numbers (420 and 408), yet Medicine earns almost twice the tuition.
    - Tuition per student ranges from $10,000 in Arts to $30,000 in Medicine.
    - Engineering 收到 8,400 份申请，录取 2,520 人，最终 1,134 人入学。
    - Some 2,548 Business offers were declined.
    - Total tuition is $66.0M, a third of it from Business.
    - Arts made more offers than Engineering (3,220 to 2,520) from little more than half the applicants.
    - Law attracted the fewest applicants (3,500) and the least tuition ($6.3M).
    - Overall, 12.8% of applicants ended up enrolling.
    - The top two faculties by enrolment, Business and Engineering, have 2,506 students.
    - Engineering's intake of 1,134 pays $15.9M.
  fails:
    - Arts had 6,000 applicants.
    - Law enrolled 1,050 students.
    - Engineering made 3,920 offers.
    - Medicine has the lowest tuition, at $12.24M.
    - Total tuition is $60.6M.
    - Business accounts for 43% of applicants.
    - Law received more applicants than Arts.
  misjudged:
    - It also has the best yield, since 85% of those offered a place enrol.
- tables: |
    CREATE TABLE t (日期 TEXT, 曝光量 INTEGER, 点击量 INTEGER, 成交单数 INTEGER, 消耗 NUMERIC, 成交金额 NUMERIC);
    INSERT INTO t VALUES ('2026-11-08',820000,16400,328,24600,98400),('2026-11-09',910000,19110,420,28700,121800),('2026-11-10',1450000,36250,1088,58000,348000),('2026-11-11',2600000,78000,3120,140400,1123200),('2026-11-12',1100000,19800,396,33700,110900),('2026-11-13',700000,11200,190,17900,53200);
  queries: ["SELECT * FROM t ORDER BY 日期"]
  holds:
    - 六天累计消耗 30.33 万元，带来成交 185.55 万元，整体 ROI 约 6.1。
    - 11 月 11 日当天成交 112.32 万元，占整个周期的 60.5%，是前一天的 3.2 倍。
    - 点击率从 8 日的 2.0% 一路升到 11 日的 3.0%，之后回落至 1.6%。
    - 大促结束后流量迅速退潮，12 日曝光量环比下降 57.7%。
    - 11 日每单成本只有 45 元，而 13 日涨到了 94 元。
    - 10 日开始放量，消耗翻了一番，达到 5.8 万元。
    - 期间共获得 758 万次曝光、18.08 万次点击和 5,542 笔订单。
    - 13 日各项指标均为最低，仅成交 190 单。
    - 11 日的点击转化率为 4%，平日只有 2% 左右。
    - 10、11 日两天花掉了 65% 的预算。
    - 日均消耗约 5.06 万元。
    - 峰值日的曝光量达到 260 万，比最低的一天多 190 万。
    - 客单价在 11 月 11 日最高，为 360 元。
    - 与 11 月 8 日相比，13 日的成交金额少了 4.52 万元，降幅 46%。
    - 9 日表现平稳，点击量小幅增加 2,710 次。
    - 除去 11 日，其余五天合计成交 73.23 万元。
    - 平均点击成本约 1.68 元。
    - On November 11 we spent ¥140,400 to win 3,120 orders.
  fails:
    - 11 月 10 日消耗 14.04 万元。
    - 12 日点击量环比增长 74.6%。
    - 11 月 9 日成交 328 单。
    - 累计消耗 33.03 万元。
    - 11 月 11 日点击量 260 万次。
    - 11 月 12 日成交金额最低，为 11.09 万元。
    - 11 月 11 日成交金额占比 70.5%。
  misjudged:
    - 10、11 日两天花掉了 65% 的预算。
- tables: |
    CREATE TABLE t (plan TEXT, quarter TEXT, accounts INTEGER, mrr NUMERIC, churned INTEGER);
    INSERT INTO t VALUES ('Starter','2026-Q2',3400,98600,306),('Starter','2026-Q3',3230,93670,355),('Team','2026-Q2',860,171140,43),('Team','2026-Q3',1032,205370,41),('Enterprise','2026-Q2',48,216000,1),('Enterprise','2026-Q3',57,273600,2);
  queries: ["SELECT * FROM t"]
  holds:
    - MRR closed Q3 at $572.6K, up 17.9% from $485.7K in Q2.
    - Enterprise drove two thirds of the increase, adding $57,600 from nine more accounts.
    - Starter is shrinking. It lost a net 170 accounts, and churn rose from 9% to 11%.
    - Team grew 20% in both accounts and MRR.
    - Just 57 Enterprise accounts now provide 48% of MRR.
    - Starter has three quarters of accounts but a sixth of MRR.
    - We ended Q3 with 4,319 accounts, barely changed from 4,308.
    - In Q3, 398 customers left, 355 of them on Starter.
    - An Enterprise account pays $4,800 a month, up from $4,500.
    - Team passed 1,000 accounts and $200K in MRR during Q3.
    - Enterprise's lead over Team widened from $44,860 to $68,230.
    - Starter 三季度 MRR 为 9.37 万，环比下滑 5%，是唯一负增长的套餐。
    - "| Plan | Q2 MRR | Q3 MRR | Change |\n|---|---|---|---|\n| Starter | $98.6K | $93.7K | -5.0% |\n| Team | $171.1K | $205.4K | +20.0% |\n| Enterprise | $216.0K | $273.6K | +26.7% |"
    - Churn on Team improved slightly, to 41 accounts from 43.
    - Gains in Team (+$34.2K) and Enterprise (+$57.6K) easily covered the $4.9K lost on Starter.
    - Enterprise MRR is now nearly three times Starter's.
    - Quarter over quarter, churned accounts rose by 48.
    - Only 2 Enterprise accounts churned in Q3.
  fails:
    - Starter MRR grew 5% in Q3.
    - Team had 860 accounts in Q3.
    - Enterprise MRR rose 20% in Q3.
    - MRR closed Q3 at $527.6K.
    - Team was the largest plan by MRR in Q3, at $205,370.
    - Starter had 355 accounts in Q3.
    - Starter gained 170 accounts in Q3.
- tables: |
    CREATE TABLE t (支行 TEXT, 存款余额 NUMERIC, 贷款余额 NUMERIC, 不良贷款 NUMERIC, 客户数 INTEGER, 员工数 INTEGER);
    INSERT INTO t VALUES ('滨江支行',4860000000,3400000000,27200000,61000,54),('开发区支行',3120000000,3740000000,86000000,28000,40),('老城支行',2750000000,1100000000,13200000,83000,45),('大学城支行',940000000,380000000,1900000,47000,18);
  queries: ["SELECT * FROM t ORDER BY 存款余额 DESC"]
  holds:
    - 四家支行存款余额合计 116.7 亿元，贷款 86.2 亿元，存贷比 73.9%。
    - 滨江支行存款规模最大（48.6 亿元），比第二名高出 17.4 亿元。
    - 开发区支行是唯一贷款超过存款的网点，差额 6.2 亿元。
    - 风险集中在开发区支行：不良贷款 8,600 万元，不良率 2.3%，占全部不良的 67%。
    - 老城支行客户最多，有 8.3 万户，但户均存款只有 3.3 万元。
    - 大学城支行资产质量最好，不良率仅 0.5%。
    - 人均存款方面，滨江支行以 9,000 万元领先。
    - 全辖 157 名员工服务 21.9 万名客户。
    - 滨江和开发区两家支行发放了 83% 的贷款。
    - 大学城支行存款不到 10 亿元，约为滨江支行的五分之一。
    - 老城支行吸存能力强、放贷偏保守，贷款仅为存款的 40%。
    - 整体不良率 1.49%，若剔除开发区支行则降至 0.87%。
    - 按贷款排序，依次是开发区（37.4 亿）、滨江（34 亿）、老城（11 亿）和大学城（3.8 亿）。
    - 开发区支行客户虽少（2.8 万户），贷款却排名第一。
    - 滨江支行员工人数是大学城支行的 3 倍，存款则是其 5.2 倍。
    - 不良贷款总额 1.28 亿元，其余三家加起来也只有 4,230 万元。
  fails:
    - 老城支行存款余额 31.2 亿元。
    - 滨江支行贷款余额最高，为 34 亿元。
    - 开发区支行存款 37.4 亿元。
    - 大学城支行有 45 名员工。
    - 存款合计 126.7 亿元。
    - 滨江支行不良率 1.2%。
    - 老城支行客户数比滨江支行少 2.2 万。
- tables: |
    CREATE TABLE t (vehicle_type TEXT, vehicles INTEGER, km INTEGER, fuel_cost NUMERIC, maintenance_cost NUMERIC, breakdowns INTEGER);
    INSERT INTO t VALUES ('Diesel van',64,2560000,409600,179200,58),('Electric van',26,780000,46800,31200,6),('Rigid truck',18,1260000,441000,151200,27),('Cargo bike',12,72000,1440,7200,9);
  queries: ["SELECT * FROM t"]
  holds:
    - Our 120 vehicles covered 4.67 million km.
    - Fuel was the bigger expense, at $899K against $369K for maintenance.
    - Rigid trucks are just 15% of the fleet but burn 49% of the fuel budget.
    - An Electric van costs $0.06 per km to fuel, compared with $0.16 for a Diesel van.
    - Running the Diesel vans cost $588,800 in all.
    - Diesel vans broke down 58 times, more than all other types combined.
    - The 26 Electric vans had only 6 breakdowns between them.
    - Each Rigid truck drives 70,000 km, the most of any type.
    - Cargo bikes cost next to nothing ($8,640 in total).
    - Total running costs were $1.27M.
    - Maintenance is highest for Diesel vans ($179,200), with Rigid trucks $28,000 lower.
    - There were exactly 100 breakdowns, 27 of which involved a Rigid truck.
    - Diesel van 共 64 辆，行驶 256 万公里，占总里程的 54.8%。
    - Diesel vans outnumber Electric vans by 38.
    - Fuel for Rigid trucks came to $441,000, narrowly topping the Diesel vans' $409,600.
  fails:
    - Electric vans covered 1,260,000 km.
    - Rigid truck maintenance cost $441,000.
    - Cargo bikes had 6 breakdowns.
    - Diesel vans have the highest fuel cost, at $409,600.
    - Our 140 vehicles covered 4.67 million km.
    - Diesel vans account for 64% of breakdowns.
  misjudged:
    - Diesel vans account for 64% of breakdowns.
- tables: |
    CREATE TABLE t (hotel TEXT, rooms INTEGER, occupancy_pct REAL, adr NUMERIC, room_revenue NUMERIC, room_revenue_ly NUMERIC);
    INSERT INTO t VALUES ('The Meridian',320,84.2,212,20850000,19300000),('Harbor Inn',140,77.5,138,5465000,5690000),('Alpine Lodge',85,61.0,295,5583000,4650000),('City Pods',210,91.3,74,5179000,5030000);
  queries: ["SELECT * FROM t ORDER BY room_revenue DESC"]
  holds:
    - Room revenue for the portfolio was $37.1M, an increase of $2.4M (6.9%) on last year.
    - The Meridian dwarfs the rest, contributing 56% of revenue from 42% of the rooms.
    - City Pods runs the fullest (91.3%), but its $74 ADR is a quarter of Alpine Lodge's.
    - Alpine Lodge leapfrogged Harbor Inn after growing 20%.
    - Harbor Inn was the only property to decline, by $225K or 4%.
    - The three smaller hotels each bring in $5.2M to $5.6M.
    - Alpine Lodge commands the highest rate ($295) and has the most empty rooms, at 61% occupancy.
    - Occupancy at The Meridian (84.2%) is 6.7 points above Harbor Inn's.
    - Each room at Alpine Lodge earned about $65,700.
    - The Meridian 客房收入 2,085 万，同比增长 8.0%，入住率 84.2%。
    - Together the 755 rooms averaged roughly $49K in revenue.
    - The Meridian's $1.55M gain was the largest in dollar terms; Alpine Lodge's was the largest in percentage terms.
    - City Pods grew a modest 3%, from $5.03M to $5.18M.
    - Excluding The Meridian, revenue was $16.2M.
    - "Bottom line: three of four hotels grew, and total revenue is up almost 7%."
  fails:
    - Harbor Inn grew 4%.
    - City Pods has an ADR of $138.
    - Alpine Lodge's occupancy is 77.5%.
    - The Meridian's room revenue was $19.3M.
    - Portfolio room revenue was $39.1M.
    - The Meridian has the highest occupancy, at 84.2%.
- tables: |
    CREATE TABLE t (seq INTEGER, lesson TEXT, started INTEGER, finished INTEGER, avg_minutes REAL);
    INSERT INTO t VALUES (1,'Basics',9600,8160,22),(2,'Loops',7400,5550,35),(3,'Functions',5100,3315,48),(4,'Classes',2900,1450,64),(5,'Capstone',1200,960,150);
  queries: ["SELECT lesson, started, finished, avg_minutes FROM t ORDER BY seq"]
  holds:
    - 9,600 learners started Basics, but only 960 finished the Capstone.
    - Classes is the hardest lesson, and half of those who start it give up.
    - Completion is 85% for Basics and slides to 65% by Functions.
    - Loops loses 1,850 learners along the way.
    - The Capstone takes 150 minutes on average, yet 80% see it through.
    - Functions takes 13 minutes longer than Loops.
    - Starts drop by 2,200 between Basics and Loops.
    - Just 12.5% as many people started the Capstone as started Basics.
    - Classes 有 2,900 人开始学习，完成的只有 1,450 人。
    - Across all lessons there were 26,200 starts and 19,435 completions (74%).
    - Basics is the quickest lesson, at 22 minutes.
    - Fewer than 3,000 learners make it as far as Classes.
  fails:
    - 5,100 learners started Loops.
    - Functions was finished by 5,550 learners.
    - Classes takes 48 minutes on average.
    - Loops has the most starts, at 7,400.
- tables: |
    CREATE TABLE t (月份 TEXT, 部门 TEXT, 销售额 NUMERIC, 损耗额 NUMERIC);
    INSERT INTO t VALUES ('2026-08','生鲜',4200000,252000),('2026-09','生鲜',4620000,231000),('2026-10','生鲜',5080000,203200),('2026-08','食品',3600000,36000),('2026-09','食品',4500000,40500),('2026-10','食品',3825000,45900),('2026-08','百货',1500000,7500),('2026-09','百货',1380000,8300),('2026-10','百货',1290000,6500);
  queries: ["SELECT * FROM t ORDER BY 月份"]
  holds:
    - 10 月全店销售额 1,019.5 万元，较 9 月的 1,050 万元小幅回落 2.9%。
    - 生鲜连续两个月保持 10% 的增长，10 月首次突破 500 万元。
    - 食品受中秋带动，9 月冲高至 450 万元，10 月随即回落 15%。
    - 百货持续萎缩，三个月里从 150 万元降到 129 万元，累计下降 14%。
    - 生鲜损耗率由 8 月的 6% 降至 10 月的 4%，改善明显。
    - 三个月合计销售额接近 3,000 万元，生鲜占 46%。
    - 损耗主要来自生鲜，三个月共 68.62 万元，占全店的八成以上。
    - 9 月是销售最好的月份，比 8 月多卖了 120 万元，其中食品贡献 90 万元。
    - 10 月生鲜已占到全店销售额的一半。
    - 9 月生鲜与食品的差距最小，只有 12 万元。
    - 10 月三个部门中，只有生鲜实现增长（+46 万元），食品和百货分别减少 67.5 万元和 9 万元。
    - 百货月均销售额 139 万元，不足生鲜的三分之一。
    - 食品的损耗额逐月上升，10 月达到 4.59 万元。
    - 与 8 月相比，10 月全店损耗额减少了约 4 万元。
    - "10 月各部门销售额：生鲜 508 万，食品 382.5 万，百货 129 万。"
    - 8 月全店 930 万元，是三个月里的低点。
  fails:
    - 10 月食品销售额 450 万元。
    - 9 月百货销售额环比增长 8%。
    - 8 月生鲜损耗额 20.32 万元。
    - 10 月全店销售额 1,091.5 万元。
    - 10 月是销售额最高的月份，达 1,019.5 万元。
    - 生鲜 10 月销售额比 8 月增长 10%。
- tables: |
    CREATE TABLE t (season TEXT, attendance INTEGER, ticket_income NUMERIC, sponsorship NUMERIC, wages NUMERIC);
    INSERT INTO t VALUES ('2022',312000,8736000,5200000,11800000),('2023',355000,10295000,5600000,13100000),('2024',341000,10571000,7400000,15900000),('2025',402000,13266000,8100000,19700000);
  queries: ["SELECT * FROM t ORDER BY season"]
  holds:
    - A record 402,000 fans came through the gates in 2025, 18% more than the season before.
    - Ticket income has grown every season and is now 52% higher than in 2022.
    - Wages are the worry, having ballooned from $11.8M to $19.7M in three years.
    - In 2024 crowds thinned by 14,000, but higher prices kept ticket income rising (+2.7%).
    - Tickets and sponsorship together brought in $21.4M in 2025.
    - Sponsorship took its biggest step up in 2024 (+$1.8M).
    - The average ticket cost $33 in 2025, $5 more than in 2022.
    - The 2025 wage bill exceeded ticket income by $6.4M.
    - Over the four seasons the club paid $60.5M in wages.
    - 2025 年赞助收入 810 万，比 2022 年增长 56%。
    - Wages grew 24% in 2025, slightly slower than ticket income (25%).
    - Attendance has averaged 352,500 a season.
    - Attendance has not been below 340,000 since 2023.
    - Sponsorship covers 41% of wages, down from 44% in 2022.
  fails:
    - Attendance rose 3.9% in 2024.
    - Wages were $15.9M in 2023.
    - Sponsorship was $13.3M in 2025.
    - Ticket income grew 35% in 2025.
    - Attendance peaked in 2023 at 355,000.
- tables: |
    CREATE TABLE t (医生 TEXT, 科室 TEXT, 接诊量 INTEGER, 复诊量 INTEGER, 营收 NUMERIC, 满意度 REAL);
    INSERT INTO t VALUES ('周敏','口腔',1860,930,2418000,4.9),('吴昊','口腔',1520,608,1672000,4.5),('郑洁','皮肤',2640,1584,1848000,4.7),('孙涛','皮肤',2100,840,1155000,4.2),('何静','眼科',980,294,1470000,4.8);
  queries: ["SELECT * FROM t ORDER BY 营收 DESC"]
  holds:
    - 五位医生共接诊 9,100 人次，创造营收 856.3 万元。
    - 周敏是当之无愧的第一，营收 241.8 万元，满意度也最高（4.9 分）。
    - 郑洁最忙，接诊 2,640 人次，其中六成是复诊。
    - 口腔科两位医生合计营收 409 万元，占比接近一半。
    - 皮肤科接诊量最大（4,740 人次），但次均费用只有 634 元左右。
    - 何静接诊量不足千人，次均费用却高达 1,500 元。
    - 孙涛的营收和满意度都排在最后，分别为 115.5 万元和 4.2 分。
    - 同在口腔科，周敏比吴昊多创收 74.6 万元。
    - 整体复诊率 46.8%，眼科最低，仅 30%。
    - 满意度平均 4.62 分，有三位医生在 4.7 分及以上。
    - 营收前三名是周敏、郑洁和吴昊，合计 593.8 万元。
    - 郑洁的复诊量几乎是孙涛的两倍。
    - 眼科只有何静一人，贡献了 17% 的营收。
    - 吴昊接诊 1,520 人次，排第四，营收却排第三。
  fails:
    - 吴昊营收 184.8 万元。
    - 孙涛接诊量最多，为 2,100 人次。
    - 何静满意度 4.2 分。
    - 皮肤科营收合计 409 万元。
    - 周敏复诊量 1,860 人次。
    - 郑洁营收比周敏高 57 万元。
- tables: |
    CREATE TABLE t (building TEXT, floor_area INTEGER, kwh INTEGER, bill NUMERIC, kwh_change_pct REAL);
    INSERT INTO t VALUES ('Library',8200,1066000,181200,-6.5),('Science Block',12400,3720000,595200,4.8),('Sports Hall',5600,672000,121000,-12.0),('Halls of Residence',21000,2310000,392700,1.2);
    CREATE TABLE s (total_budget NUMERIC, students INTEGER);
    INSERT INTO s VALUES (1200000,9400);
  queries: ["SELECT * FROM t ORDER BY kwh DESC", "SELECT * FROM s"]
  holds:
    - The campus used 7.77 million kWh and was billed $1.29M.
    - That is $90,100 more than the $1.2M budget.
    - The Science Block alone consumes 48% of the electricity on 26% of the floor area.
    - At 300 kWh per square metre, the Science Block is far more intensive than the Library (130).
    - The Sports Hall cut consumption by 12%, the best result on campus.
    - Usage went up in two buildings, the Science Block (+4.8%) and the Halls of Residence (+1.2%).
    - Electricity costs about $137 per student.
    - The Halls of Residence are the largest building, at 21,000 square metres, and have the second-highest bill.
    - The Library trimmed its use by 6.5% to 1.07M kWh.
    - We pay an average of 16.6 cents per kWh.
    - Science Block 电费 59.52 万，是 Sports Hall 的近 5 倍。
    - The Library and the Sports Hall together cost $302,200, less than a quarter of the bill.
  fails:
    - The Library used 672,000 kWh.
    - The Sports Hall increased consumption by 12%.
    - The Science Block's bill was $392,700.
    - The campus was billed $1.39M.
    - There are 8,200 students.
