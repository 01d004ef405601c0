# Cinemas, a water utility, couriers and a recruiter. Model-labelled.
- tables: |
    CREATE TABLE t (cinema TEXT, screens INTEGER, admissions INTEGER, box_office NUMERIC, snack_sales NUMERIC, budget NUMERIC);
    INSERT INTO t VALUES ('Regent',12,184000,2208000,736000,2000000),('Odyssey',8,121000,1573000,363000,1650000),('Plaza',6,96000,960000,432000,900000),('Rialto',3,28000,392000,56000,480000),('Lumen',5,71000,923000,213000,880000);
  queries: ["SELECT * FROM t ORDER BY box_office DESC"]
  holds:
    - Regent packed in 184,000 people and took $2.21M at the box office, 10.4% over budget.
    - Only Odyssey and Rialto missed budget.
    - Rialto is the only cinema more than 10% below budget.
    - Three of the five cinemas beat their budget.
    - Two cinemas have admissions above 100,000.
    - Box office ranges from $392K to $2.21M, with a median of $960K.
    - Plaza punches above its weight on snacks, selling $432K, or $4.50 a head.
    - Odyssey has two more screens than Plaza, yet its snack sales are $69,000 lower.
    - With only 3 screens, Rialto is the minnow of the group, at 5.6% of admissions.
    - Half a million admissions produced $6.06M in box office and another $1.8M in snack sales.
    - Regent's admissions exceed those of Plaza and Lumen combined (167,000).
    - Lumen edged past its $880K budget by $43K.
    - Plaza and Lumen are neck and neck, at $960K and $923K.
    - Rialto's shortfall of $88K is the largest in the chain.
    - Excluding Regent, admissions vary from 28,000 to 121,000.
    - Regent 一家就拿下 36.5% 的票房，Rialto 只有 6.5%。
    - Odyssey sold 121,000 tickets worth $1.57M.
    - Snack sales at Regent ($736K) are double Odyssey's.
    - The chain finished $146K over budget, thanks mainly to Regent's $208K surplus.
    - Second-placed Odyssey is $635K adrift of Regent.
  fails:
    - Only Rialto missed budget.
    - Odyssey is over budget.
    - Three cinemas have admissions above 100,000.
  misjudged:
    - Only Rialto missed budget.
    - Three cinemas have admissions above 100,000.
- tables: |
    CREATE TABLE t (月份 TEXT, 供水量 INTEGER, 漏损量 INTEGER, 水费收入 NUMERIC, 报修单数 INTEGER);
    INSERT INTO t VALUES ('2026-05',8200000,902000,25420000,1340),('2026-06',9100000,955500,28210000,1210),('2026-07',10920000,1310400,33852000,1815),('2026-08',11300000,1243000,35030000,1690),('2026-09',9400000,846000,29140000,1120);
  queries: ["SELECT *, 漏损量 * 1.0 / 供水量 AS 漏损率 FROM t ORDER BY 月份"]
  holds:
    - 入夏后用水激增，7 月供水量突破千万，达到 1092 万吨，环比增长两成。
    - 8 月供水量见顶，为 1130 万吨，9 月随即回落 16.8%。
    - 7 月漏损率升至 12%，比 6 月高出 1.5 个百分点。
    - 经过抢修，9 月漏损率降到 9%，是五个月来的最好水平。
    - 7 月报修单暴增五成，达 1815 单，一线压力很大。
    - 三季度水费收入 9802 万元，其中 8 月贡献最多。
    - 五个月共供水 4892 万吨，漏掉了 525.7 万吨。
    - 只有 9 月的漏损率低于 10%。
    - 漏损率在 9% 到 12% 之间波动。
    - 报修单数从 7 月的 1815 单一路降到 9 月的 1120 单，减少了 38.3%。
    - 9 月供水量比 5 月多 120 万吨，漏损量反而少了 5.6 万吨。
    - 7、8 两月的水费收入都在 3300 万元以上。
    - 6 月水费收入 2821 万元，较上月多收 279 万元。
    - 月均报修 1435 单，7 月和 8 月明显高于平均水平。
    - 8 月虽然供水量更大，漏损量却比 7 月少 6.74 万吨。
    - 9 月水费收入 2914 万元，环比减少 589 万元，但仍高于 6 月。
    - 5 月至 8 月，供水量累计增长 37.8%。
    - 整体漏损率为 10.7%，仍有下降空间。
    - 报修最少的是 9 月，仅 1120 单，其次是 6 月。
    - 7 月是漏损的重灾区，131 万吨水白白流走，占五个月总量的四分之一。
  fails:
    - 只有 7 月的漏损率高于 10%。
    - 7 月供水量 1130 万吨。
  misjudged:
    - 只有 7 月的漏损率高于 10%。
- tables: |
    CREATE TABLE t (depot TEXT, quarter TEXT, deliveries INTEGER, late INTEGER, fuel_cost NUMERIC);
    INSERT INTO t VALUES ('Leeds','2026-Q2',40000,2000,96000),('Leeds','2026-Q3',46000,1840,105800),('Bristol','2026-Q2',32000,960,83200),('Bristol','2026-Q3',30400,2128,85120),('Glasgow','2026-Q2',18000,720,54000),('Glasgow','2026-Q3',22500,675,63000);
  queries: ["SELECT *, late * 1.0 / deliveries AS late_rate FROM t ORDER BY depot, quarter"]
  holds:
    - Glasgow is the star of Q3, with deliveries up 25% and its late rate down to 3%.
    - Bristol was the only depot to shrink, losing 1,600 deliveries.
    - Bristol's late rate more than doubled, from 3% to 7%.
    - Leeds went from 40,000 to 46,000 deliveries (+15%) while cutting late ones by 160.
    - Network volume hit 98,900 in Q3, 8,900 more than in Q2.
    - Fuel cost rose at every depot, and totalled £253,920 in Q3.
    - Bristol accounted for 31% of Q3 deliveries but 46% of the late ones.
    - In Q3 Bristol had 2,128 late deliveries, overtaking Leeds (1,840).
    - Leeds remains the biggest depot, roughly twice the size of Glasgow.
    - Fuel cost per delivery in Leeds eased from £2.40 to £2.30.
    - Over the two quarters Glasgow made 40,500 deliveries, 1,395 of them late.
    - Bristol spent £1,920 more on fuel in Q3 even though deliveries fell 5%.
    - Q3 late rates range from 3% to 7%.
    - Leeds improved its late rate by a full point, to 4%.
    - Bristol 三季度延误率飙到 7%，比二季度恶化了 4 个百分点。
    - Leeds 三季度配送 4.6 万单，比 Bristol 多 1.56 万单。
    - Late deliveries across the network climbed 26%, from 3,680 to 4,643.
    - Back in Q2, Bristol had the best late rate, a mere 3%.
    - Glasgow added 4,500 deliveries, second only to Leeds.
    - Of Leeds's 46,000 deliveries in Q3, 96% arrived on time.
  fails:
    - Leeds was the only depot to grow deliveries.
    - Leeds went from 40,000 to 46,000 deliveries (+25%).
  misjudged:
    - Leeds was the only depot to grow deliveries.
- tables: |
    CREATE TABLE t (source TEXT, applicants INTEGER, interviews INTEGER, hires INTEGER, cost NUMERIC);
    INSERT INTO t VALUES ('Referral',240,120,36,54000),('LinkedIn',1800,270,27,121500),('Agency',150,90,18,216000),('Job fair',610,61,4,14000);
  queries: ["SELECT *, cost / hires AS cost_per_hire FROM t ORDER BY hires DESC"]
  holds:
    - Referral is the clear winner, yielding 36 hires from just 240 applicants.
    - LinkedIn floods us with 1,800 applicants, but only 27 got an offer and signed.
    - Agency is eye-wateringly expensive at $12,000 per hire, eight times Referral's $1,500.
    - We hired 85 people in total and spent $405,500 doing so.
    - Agency swallowed 53% of the cost for 21% of the hires.
    - Half of Referral applicants reach an interview, against one in ten from the Job fair.
    - The Job fair was a flop; 610 applicants turned into 4 hires.
    - Referral beat LinkedIn by 9 hires at less than half the cost.
    - Of 2,800 applicants, 541 were interviewed and 85 hired.
    - LinkedIn ranks first for interviews (270) but only second for hires.
    - Each LinkedIn hire cost $4,500.
    - Agency converts 20% of interviews into hires, twice LinkedIn's 10%.
    - The blended cost per hire is $4,771.
    - Referral 性价比最高，花 5.4 万就招到了 36 人。
    - LinkedIn 带来了 64.3% 的简历，最终录用 27 人。
    - Referral and LinkedIn supplied 63 of the 85 hires.
    - Dropping Agency would save $216,000 but lose 18 hires.
    - Agency sent the fewest applicants (150) and the biggest bill.
    - Job fair interviews numbered 61, about half of Referral's 120.
    - Referral made twice as many hires as Agency for a quarter of the cost.
  fails:
    - Agency swallowed 21% of the cost.
    - LinkedIn made 36 hires.
