# Gyms, a podcast network, pharmacies, a sales pipeline and car washes. Model-labelled.
- tables: |
    CREATE TABLE t (club TEXT, members INTEGER, joins INTEGER, cancellations INTEGER, dues NUMERIC, staff_cost NUMERIC);
    INSERT INTO t VALUES ('Harbourside',4120,610,330,2472000,865200),('Northgate',3380,295,473,1825200,803100),('Elm Park',2250,405,135,1485000,445500),('Foundry',1640,328,246,787200,409300),('Westway',910,82,164,409500,266200);
  queries: ["SELECT * FROM t ORDER BY members DESC"]
  holds:
    - Membership stands at 12,300 across five clubs, with Harbourside alone holding a third.
    - We signed 1,720 new members and lost 1,348, for a net gain of 372.
    - Northgate is leaking members, as 473 cancellations swamped its 295 joins.
    - Elm Park has the best retention, with cancellations at just 6% of members, against 18% at Westway.
    - Dues came to just under $7.0M, of which Harbourside collected $2.47M.
    - Staff costs swallow 65% of dues at Westway, compared with 30% at Elm Park.
    - "### Highlights\n* **Harbourside** – 4,120 members, $2.47M in dues\n* **Northgate** – 3,380 members, $1.83M in dues\n* **Elm Park** – 2,250 members, $1.49M in dues"
    - Elm Park charges the most, at $660 a member.
    - Northgate has 50% more members than Elm Park but brings in only 23% more in dues.
    - Westway saw twice as many cancellations (164) as joins (82).
    - Harbourside attracted the most new members (610), followed by Elm Park (405) and Foundry (328).
    - After staff costs, Harbourside keeps about $1.61M.
    - Foundry, the fourth-largest club, took in $787K.
    - Northgate 流失 473 人，是五家门店中最多的，净减少 178 人。
    - Harbourside 会费收入 247.2 万，约为 Westway 的 6 倍。
    - The two smallest clubs have 2,550 members between them, still fewer than Northgate.
    - Payroll is not trivial, at $2.79M, or 40% of dues.
    - Roughly one in three cancellations (35%) happened at Northgate.
    - Club size varies widely, from 910 members at Westway up to 4,120 at Harbourside.
    - Elm Park's 405 sign-ups were three times its 135 departures.
  fails:
    - Membership stands at 13,200 across five clubs.
    - Northgate signed 473 joins.
    - Elm Park has 3,380 members.
    - Harbourside had the most cancellations (330).
    - Foundry collected $409,500 in dues.
    - Elm Park has 50% more members than Northgate.
    - Staff costs are 65% of dues at Elm Park.
    - Westway 会员 1,640 人。
    - Foundry is the third-largest club, with 1,640 members.
    - Dues came to just over $7.0M.
    - "* **Harbourside** – 4,120 members\n* **Northgate** – 2,250 members"
    - Harbourside collected $646,800 less in dues than Northgate.
  misjudged:
    - Northgate signed 473 joins.
- tables: |
    CREATE TABLE t (month TEXT, downloads INTEGER, episodes INTEGER, sponsor_revenue NUMERIC, completion_rate REAL);
    INSERT INTO t VALUES ('2026-05',820000,40,61500,0.71),('2026-06',902000,44,70400,0.69),('2026-07',766700,36,57500,0.74),('2026-08',745000,35,52200,0.75),('2026-09',1043000,48,88700,0.68),('2026-10',1199450,50,107950,0.66);
  queries: ["SELECT * FROM t ORDER BY month"]
  holds:
    - Downloads hit a six-month high of 1.2M in October, 15% up on September.
    - The summer was soft. Downloads dropped 15% in July and a further 2.8% in August, bottoming out at 745K.
    - September's rebound was sharp, with downloads jumping 40% and sponsor revenue 70%.
    - Over the period the network published 253 episodes and earned $438,250 from sponsors.
    - Completion has drifted down from 75% in August to 66% in October, a drop of 9 points.
    - October sponsor revenue ($107,950) was more than double August's ($52,200).
    - Since May, downloads are up 46% and revenue is up 76%.
    - Downloads averaged about 913K a month.
    - Each October episode drew roughly 24,000 downloads.
    - The last two months produced 45% of sponsor revenue.
    - 10 月下载量约 120 万次，创半年新高；完播率却降至 66%，为期内最低。
    - 7、8 两个月赞助收入分别为 5.75 万和 5.22 万，明显低于 6 月的 7.04 万。
    - Q3 downloads totalled 2.55 million.
    - "| Month | Downloads | MoM |\n|---|---|---|\n| Jun | 902K | +10.0% |\n| Jul | 767K | -15.0% |\n| Sep | 1,043K | +40.0% |"
    - Downloads first passed the one million mark in September.
    - We released 13 more episodes in September than in August.
    - Revenue climbed $19,250 in October, while completion slipped 2 percentage points.
    - Even in its worst month the network made over $50K from sponsors.
    - June was solid, with 902,000 downloads from 44 episodes and a 69% completion rate.
    - Listeners finished 74% of episodes in July, up from 69% a month earlier.
  fails:
    - Downloads rose 15% in July.
    - September had 1,199,450 downloads.
    - Sponsor revenue peaked in September at $88,700.
    - Completion rose 9 points between August and October.
    - The network published 235 episodes over the period.
    - 8 月赞助收入 5.75 万。
    - July was the weakest month for downloads, at 766,700.
    - Downloads jumped 70% in September.
    - Q3 downloads totalled 2.75 million.
    - The completion rate in June was 71%.
    - 10 月赞助收入环比减少 19,250。
    - Downloads fell in October.
- tables: |
    CREATE TABLE t (城市 TEXT, 品类 TEXT, 销售额 NUMERIC, 毛利 NUMERIC);
    INSERT INTO t VALUES ('长沙','处方药',8600000,1290000),('长沙','保健品',3200000,1440000),('长沙','医疗器械',1700000,595000),('南昌','处方药',5400000,756000),('南昌','保健品',1500000,630000),('南昌','医疗器械',2100000,798000),('贵阳','处方药',3900000,624000),('贵阳','保健品',2600000,1248000),('贵阳','医疗器械',800000,240000);
  queries: ["SELECT * FROM t"]
  holds:
    - 三个城市总销售额 2,980 万元，毛利 762.1 万元，综合毛利率 25.6%。
    - 长沙以 1,350 万元的销售额位居第一，南昌（900 万元）和贵阳（730 万元）分列二、三位。
    - 处方药卖了 1,790 万元，占销售额的六成，却只贡献 35% 的毛利。
    - 保健品是利润主力，毛利 331.8 万元，毛利率约 45%。
    - 南昌的医疗器械表现突出，销售额 210 万元，超过了长沙的 170 万元。
    - 贵阳保健品毛利率达 48%，而南昌处方药只有 14%。
    - 长沙处方药是最大的单项，860 万元，占长沙销售额的 63.7%。
    - 贵阳医疗器械仅 80 万元，是九个组合里最低的。
    - 虽然贵阳销售额比南昌少 170 万元，但两地毛利相差无几（211.2 万对 218.4 万）。
    - "- 处方药：1790 万（60.1%）\n- 保健品：730 万（24.5%）\n- 医疗器械：460 万（15.4%）"
    - 长沙的销售额是南昌的 1.5 倍。
    - 在贵阳，保健品贡献了近六成毛利。
    - 长沙保健品毛利 144 万元，比当地处方药还高 15 万元。
    - "| 城市 | 处方药 | 保健品 | 医疗器械 |\n|---|---|---|---|\n| 长沙 | 860万 | 320万 | 170万 |\n| 南昌 | 540万 | 150万 | 210万 |"
    - 南昌保健品只卖了 150 万元，还不到长沙的一半。
    - 每个城市平均销售额约 993 万元。
    - 长沙 accounts for 45.3% of sales and ¥3.325M of gross profit.
    - 除处方药外，其他品类合计销售 1,190 万元。
    - 医疗器械毛利合计 163.3 万元，其中南昌占了将近一半。
    - 处方药在三地的销售额依次为 860 万、540 万和 390 万元。
  fails:
    - 南昌处方药销售额 390 万元。
    - 长沙保健品毛利 320 万元。
    - 三个城市总销售额 2,890 万元。
    - 贵阳销售额比南昌多 170 万元。
    - 南昌以 900 万元的销售额位居第一。
    - 保健品销售额合计 460 万元。
    - 处方药占销售额的 70%。
    - 贵阳医疗器械销售额 260 万元。
    - 长沙的销售额是南昌的 2.5 倍。
    - 南昌处方药毛利率达 48%。
    - 处方药毛利最高，为 267 万元。
    - 长沙医疗器械销售额高于南昌。
- tables: |
    CREATE TABLE s (step INTEGER, stage TEXT, deals INTEGER, pipeline_value NUMERIC);
    INSERT INTO s VALUES (1,'Prospect',1250,31250000),(2,'Qualified',500,14500000),(3,'Proposal',210,7140000),(4,'Negotiation',96,3840000),(5,'Signed',60,2520000);
    CREATE TABLE r (rep TEXT, wins INTEGER, bookings NUMERIC, quota NUMERIC);
    INSERT INTO r VALUES ('Priya Nair',22,1034000,800000),('Tom Becker',17,646000,700000),('Ana Souza',13,585000,500000),('Wei Chen',8,255000,500000);
  queries: ["SELECT stage, deals, pipeline_value FROM s ORDER BY step", "SELECT * FROM r ORDER BY bookings DESC"]
  holds:
    - Of 1,250 prospects, 60 were signed, an end-to-end conversion of 4.8%.
    - The biggest leak is at the top, where only 40% of Prospect deals become Qualified.
    - From Proposal to Negotiation we lose 114 deals.
    - Once a deal reaches Negotiation, it has a 62.5% chance of being Signed.
    - Signed deals are worth $2.52M, or $42K each.
    - Priya Nair closed 22 deals for $1.03M, 129% of her quota.
    - Wei Chen is well behind, at 51% of a $500K quota.
    - Tom Becker won more deals than Ana Souza (17 vs 13) but missed quota by $54,000.
    - The team booked $2.52M against a quota of $2.5M, so it scraped past by $20K.
    - Priya alone is responsible for 41% of bookings.
    - Ana Souza's average win was $45,000; Tom Becker's was $38,000.
    - "Funnel: 1,250 → 500 → 210 → 96 → 60"
    - Two of four reps hit quota.
    - There is $3.84M sitting in Negotiation across 96 deals.
    - Priya Nair 签约 103.4 万，超出配额 23.4 万，排名第一。
    - Wei Chen 只赢了 8 单，距离配额还差 24.5 万。
    - Bookings per rep averaged $630K.
    - Ana Souza exceeded quota by 17%, second only to Priya Nair.
    - Pipeline value shrinks by more than half between Prospect ($31.25M) and Qualified ($14.5M).
    - Priya Nair booked about four times what Wei Chen did.
  fails:
    - There are 210 deals in Negotiation.
    - Tom Becker beat quota by $54,000.
    - Ana Souza won 17 deals.
    - Priya Nair's quota was $1,034,000.
    - Wei Chen reached 61% of quota.
    - Qualified deals are worth $7.14M.
    - The team booked $2.72M.
    - Tom Becker is the top rep by bookings, with $646,000.
    - Ana Souza 签约 25.5 万。
    - All four reps hit quota.
    - Ana Souza booked $61,000 more than Tom Becker.
    - Priya Nair never reached 22 wins.
  misjudged:
    - Pipeline value shrinks by more than half between Prospect ($31.25M) and Qualified ($14.5M).
- tables: |
    CREATE TABLE t (washes_this_year INTEGER, washes_last_year INTEGER, revenue_this_year NUMERIC, revenue_last_year NUMERIC, complaints INTEGER, subscribers INTEGER);
    INSERT INTO t VALUES (186400,201500,3168800,3022500,466,5230);
    CREATE TABLE p (package TEXT, washes INTEGER, revenue NUMERIC);
    INSERT INTO p VALUES ('Express',102520,1127720),('Deluxe',60580,1211600),('Ceramic',23300,829480);
  queries: ["SELECT * FROM t", "SELECT * FROM p"]
  holds:
    - Revenue rose 4.8% to $3.17M even though washes fell 7.5%.
    - We washed 15,100 fewer cars than last year.
    - Revenue per wash went from $15 to $17.
    - Only 466 complaints were logged, or 0.25% of washes.
    - The subscriber base stands at a little over 5,200.
    - Express makes up 55% of washes but only 36% of revenue.
    - Deluxe is the top earner at $1.21M, narrowly ahead of Express at $1.13M.
    - A Ceramic wash brings in $35.60, more than three times the $11 of an Express.
    - 今年收入 316.88 万，比去年多 14.63 万。
    - 洗车量从去年的 20.15 万次下滑到 18.64 万次。
    - Ceramic is a niche (12.5% of washes) that punches above its weight (26.2% of revenue).
    - Last year's revenue was just over $3.0M.
    - "Summary\n\n- Washes: 186,400 (prior year: 201,500)\n- Revenue: $3,168,800 (prior year: $3,022,500)\n- Complaints: 466"
    - The premium packages, Deluxe and Ceramic, earned $2.04M combined.
    - Deluxe earned $83,880 more than Express on 41,940 fewer washes.
    - That works out to one complaint for every 400 washes.
    - Volume is down, but it is still above 180K washes.
    - Express 洗车 10.25 万次，是三种套餐里最多的。
    - Customers bought 60,580 Deluxe washes at an average of $20.
    - The business gained $146.3K in revenue year on year.
  fails:
    - Revenue fell 4.8% to $3.17M.
    - Washes rose 7.5% on last year.
    - We did 201,500 washes this year.
    - There were 5,230 complaints.
    - Express is the top earner at $1.13M.
    - Ceramic had 60,580 washes.
    - Express makes up 55% of revenue.
    - 去年收入 316.88 万。
    - Deluxe and Ceramic earned $2.24M combined.
    - Deluxe earned $83,880 less than Express.
    - Revenue this year was $31.7M.
    - Ceramic 收入 92.9 万。
