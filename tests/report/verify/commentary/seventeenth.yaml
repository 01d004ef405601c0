# A bakery chain, a help desk, parking, a print shop and a clinic. Model-labelled.
- tables: |
    CREATE TABLE t (bakery TEXT, loaves_baked INTEGER, loaves_wasted INTEGER, revenue NUMERIC, budget NUMERIC);
    INSERT INTO t VALUES ('Millbrook',18400,736,92600,88000),('Quayside',12500,1375,61300,70000),('Elmhurst',9800,294,54750,50000),('Norwood',6300,441,27900,31000);
  queries: ["SELECT *, loaves_wasted * 1.0 / loaves_baked AS waste_rate FROM t ORDER BY revenue DESC"]
  holds:
    - Millbrook is the workhorse of the chain, turning out 18,400 loaves and ringing up $92,600.
    - Quayside is the problem child, with an 11.0% waste rate against only 3.0% at Elmhurst.
    - Of the 2,846 loaves wasted, Quayside alone is responsible for 48.3%.
    - Across 47,000 loaves, 2,846 ended up in the bin.
    - Elmhurst cleared its budget comfortably, finishing 9.5% ahead.
    - Norwood came in 10% under budget.
    - Quayside threw away 639 more loaves than Millbrook despite baking far fewer.
    - Revenue of $236,550 left the chain $2,450 short of budget.
    - Millbrook leads on revenue, Quayside is second and Norwood comes last.
    - Quayside managed just 87.6% of its budget, the worst showing of the four.
    - Elmhurst 的损耗率只有 3%，是四家店里控制得最好的。
    - Millbrook 贡献了 39.1% 的收入，比预算多出 4,600。
    - Waste rates range from 3% to 11%.
    - Millbrook is the only bakery with revenue above $90,000.
    - Norwood baked only 6,300 loaves, yet its waste rate is a worrying 7%.
    - The average bakery took about $59,100.
  fails:
    - Quayside came in 12.4% over budget.
    - Elmhurst wasted 441 loaves.
    - Millbrook is the only bakery with revenue above $60,000.
    - Waste rates range from 4% to 11%.
    - Millbrook's budget was $92,600.
    - Norwood has the highest waste rate, at 7%.
    - Elmhurst 的损耗率高达 11%。
    - Millbrook wasted 639 more loaves than Quayside.
  misjudged:
    - Millbrook is the only bakery with revenue above $60,000.
    - Elmhurst 的损耗率高达 11%。
- tables: |
    CREATE TABLE t (month TEXT, bookings INTEGER, cancellations INTEGER, revenue NUMERIC, target NUMERIC);
    INSERT INTO t VALUES ('2026-06',2140,107,642000,600000),('2026-07',2890,130,924800,900000),('2026-08',3120,218,1029600,1100000),('2026-09',1960,176,568400,550000),('2026-10',2250,90,697500,650000);
  queries: ["SELECT * FROM t ORDER BY month"]
  holds:
    - Summer peaked in August, when 3,120 bookings pushed revenue past the 1M mark.
    - Revenue then tumbled 44.8% in September as the holidays ended.
    - October staged a healthy recovery, up 22.7% to 697.5K.
    - August was the only month to miss its target, by 70,400.
    - We took 12,360 bookings over the five months, of which 721 were cancelled.
    - Cancellations almost halved in October, from 176 to 90.
    - July added 750 bookings on June, a 35% leap.
    - Q3 revenue comes to 2.52M, against a target of 2.55M.
    - A typical month brings around 2,470 bookings.
    - 8 月收入 103.0 万，创下新高，但距离 110 万的目标还差 7.04 万。
    - 10 月表现亮眼，收入 69.75 万，目标完成率 107.3%。
    - 9 月是淡季，收入环比大跌 44.8%，仅 56.84 万。
    - September saw 176 cancellations on 1,960 bookings, a painful 9.0%.
    - Bookings bottomed out at 1,960 in September before climbing back to 2,250.
    - June opened the season with 642K, 7% above plan.
    - Between June and August, revenue swelled by 60.4%.
  fails:
    - Revenue rose 44.8% in September.
    - July had 3,120 bookings.
    - August beat its target by 70,400.
    - October was the only month in which revenue grew.
    - Cancellations peaked in September, at 176.
    - 10 月收入环比下降 22.7%。
    - The July target was 924,800.
    - Q3 revenue comes to 2.62M.
  misjudged:
    - October was the only month in which revenue grew.
- tables: |
    CREATE TABLE t (停车场 TEXT, 车位数 INTEGER, 停车次数 INTEGER, 收入 NUMERIC, 上月收入 NUMERIC, 投诉数 INTEGER);
    INSERT INTO t VALUES ('万象城',1200,86400,1296000,1200000,43),('火车站',800,72000,1584000,1650000,118),('市医院',450,54000,432000,400000,96),('体育馆',600,12600,189000,252000,7);
  queries: ["SELECT * FROM t ORDER BY 收入 DESC"]
  holds:
    - 火车站虽然只有 800 个车位，收入却高达 158.4 万，稳居第一。
    - 万象城紧随其后，进账 129.6 万，环比增长 8%。
    - 体育馆最让人担心，收入从 25.2 万掉到 18.9 万，缩水四分之一。
    - 四个停车场合计收入 350.1 万，与上月的 350.2 万基本持平。
    - 264 起投诉里，火车站和市医院就占了 81.1%。
    - 市医院车位最紧张，450 个车位承接了 5.4 万次停车。
    - 火车站的投诉比万象城多 75 起，服务亟待改进。
    - 火车站平均每次停车收费 22 元，市医院只要 8 元。
    - 万象城的车位数是体育馆的两倍。
    - 收入前两名合计 288 万，占比超过八成。
    - 体育馆几乎没有投诉，全月仅 7 起。
    - 市医院收入比上月多了 3.2 万，达到 43.2 万。
    - 只有火车站的投诉超过 100 起。
    - 火车站收入小幅回落 4%，少收了 6.6 万。
    - 全部 22.5 万次停车中，万象城以 8.64 万次居首。
    - 市医院的投诉量排第二，有 96 起，值得警惕。
  fails:
    - 万象城收入 158.4 万。
    - 体育馆收入环比增长 25%。
    - 市医院的投诉最多，有 96 起。
    - 只有体育馆收入下降。
    - 火车站有 1,200 个车位。
    - 万象城的投诉比火车站多 75 起。
    - 四个停车场合计收入 305.1 万。
    - 市医院上月收入 43.2 万。
  misjudged:
    - 只有体育馆收入下降。
- tables: |
    CREATE TABLE t (pipeline TEXT, owner TEXT, runs INTEGER, failed INTEGER, avg_minutes REAL);
    INSERT INTO t VALUES ('nightly-etl','Data',310,62,48.5),('web-deploy','Platform',1240,31,6.2),('ios-build','Mobile',520,78,22.4),('docs-site','Platform',180,2,1.9);
  queries: ["SELECT pipeline, owner, runs, failed, failed * 1.0 / runs AS failure_rate, avg_minutes FROM t ORDER BY failed DESC"]
  holds:
    - ios-build broke 78 times, more than any other pipeline.
    - nightly-etl is the flakiest, failing one run in five.
    - web-deploy carried most of the load (1,240 runs) and stayed rock solid, with just 31 red builds.
    - Out of 2,250 runs, 173 went wrong, for an overall failure rate of 7.7%.
    - ios-build and nightly-etl together explain 80.9% of the 173 failures.
    - docs-site barely registers, with 2 failures in 180 runs.
    - nightly-etl is also painfully slow, at 48.5 minutes a run.
    - Platform owns 1,420 runs but only 33 failures.
    - ios-build failed 16 more times than nightly-etl, though its failure rate is 5 points lower.
    - nightly-etl 的失败率高达 20%，是 web-deploy 的 8 倍。
    - docs-site 很稳定，180 次运行里只挂了 2 次。
    - web-deploy succeeded 97.5% of the time.
    - The Mobile team's ios-build takes 22.4 minutes on average and fails 15% of the time.
    - web-deploy ranks third by failures, with 31.
    - 248 of the 310 nightly-etl runs went through cleanly.
    - ios-build 一共跑了 520 次，失败 78 次，占全部失败的 45.1%。
  fails:
    - ios-build had 62 failures.
    - ios-build has the highest failure rate, at 15%.
    - web-deploy had 31 runs.
    - nightly-etl did not fail 62 times.
    - nightly-etl failed 16 more times than ios-build.
    - web-deploy 的失败率高达 20%。
    - Out of 2,520 runs, 173 went wrong.
    - docs-site averages 6.2 minutes.
- tables: |
    CREATE TABLE t (title TEXT, genre TEXT, copies_sold INTEGER, pages INTEGER, price NUMERIC);
    INSERT INTO t VALUES ('Salt Road','Thriller',48200,412,18.99),('1984 Revisited','Essay',9100,236,24.5),('Paper Moons','Fantasy',31500,688,21),('Low Tide','Thriller',22700,354,16.5),('Glass Orchard','Fantasy',5400,520,27);
  queries: ["SELECT title, copies_sold, pages, price FROM t WHERE pages > 200 ORDER BY copies_sold DESC", "SELECT genre, COUNT(*) AS number_of_titles, SUM(copies_sold) AS copies_sold FROM t GROUP BY 1"]
  holds:
    - Salt Road is the runaway bestseller with 48,200 copies, well clear of Paper Moons (31,500).
    - Glass Orchard limps in last with a dismal 5,400 copies.
    - Low Tide is third with 22,700 copies, and runs to 354 pages.
    - Among books longer than 200 pages, Paper Moons is the doorstop at 688 pages.
    - Thriller has 2 titles and Essay just 1.
    - Thrillers shifted 70,900 copies, 60.7% of the total.
    - At $27, Glass Orchard is the priciest book and also the slowest seller.
    - Salt Road outsold Low Tide by 25,500 copies.
    - The top 3 make up 87.6% of the 116,900 copies sold.
    - 1984 Revisited found 9,100 readers at $24.50 apiece.
    - Salt Road 卖出 4.82 万册，是 Glass Orchard 的近 9 倍。
    - Fantasy 两本书合计 3.69 万册，只有 Thriller 的一半左右。
    - Prices run from $16.50 for Low Tide to $27 for Glass Orchard.
    - Paper Moons trails the leader by 16,700 copies.
    - The five titles average 442 pages.
    - Low Tide costs $2.49 less than Salt Road but sells under half as many copies.
  fails:
    - Paper Moons leads with 48,200 copies.
    - Low Tide is second with 22,700 copies.
    - Salt Road has 688 pages.
    - Fantasy sold 70,900 copies.
    - Low Tide outsold Salt Road by 25,500 copies.
    - Prices range from $18.99 to $27.
    - Glass Orchard 卖出 9,100 册。
    - Essay has 2 titles and Thriller has 1.
