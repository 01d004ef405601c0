# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE wards (ward TEXT, week_start DATE, admissions INTEGER, readmitted INTEGER, beds INTEGER, occupied INTEGER, stay_days REAL);
    INSERT INTO wards VALUES ('Cardiology','2026-11-09',212,27,60,57,5.8),('Oncology','2026-11-09',96,18,45,38,9.2),('Maternity','2026-11-09',305,6,50,33,2.4),('Orthopaedics','2026-11-09',148,9,40,36,4.5),('Paediatrics','2026-11-09',171,11,35,21,3.1);
  queries: ["SELECT ward, admissions, readmitted, readmitted * 1.0 / admissions AS readmission_rate, occupied * 100.0 / beds AS occupancy_pct, stay_days AS avg_stay_days FROM wards WHERE week_start = '2026-11-09' ORDER BY admissions DESC"]
  holds:
    - Maternity was the busiest ward, with 305 admissions, though patients typically go home after 2.4 days.
    - Cardiology is bursting at the seams at 95% occupancy.
    - Oncology's readmission rate of 18.8% is worryingly high, roughly 2.5 times the hospital-wide 7.6%.
    - The hospital took in 932 patients last week; 71 of them bounced back.
    - Paediatrics has the most slack, running at only 60% occupancy.
    - Stays range from 2.4 days in Maternity to 9.2 days in Oncology.
    - Cardiology admitted 64 more patients than Orthopaedics and readmitted three times as many (27 vs 9).
    - Two wards, Cardiology and Orthopaedics, are at or above 90% occupancy.
    - Oncology 的平均住院天数最长，达到 9.2 天。
    - Just 2% of Maternity's patients had to come back.
    - Cardiology comes second on admissions with 212, followed by Paediatrics on 171.
  fails:
    - Cardiology had 305 admissions.
    - Oncology is running at 95% occupancy.
    - Maternity's readmission rate is 12.7%.
    - Cardiology readmitted 212 patients.
    - Orthopaedics admitted 64 more patients than Cardiology.
    - Paediatrics is the second busiest ward, with 171 admissions.
    - Oncology has the shortest stays, at 9.2 days.
    - The hospital had 923 admissions last week.
    - Oncology's occupancy is not 84.4%.
    - Cardiology's occupancy is 12.7%.
- tables: |
    CREATE TABLE mrr (quarter TEXT, plan TEXT, mrr REAL, accounts INTEGER);
    INSERT INTO mrr VALUES ('2026-Q1','Starter',84200,2105),('2026-Q1','Team',196500,655),('2026-Q1','Enterprise',310000,62),
      ('2026-Q2','Starter',81600,2040),('2026-Q2','Team',224100,747),('2026-Q2','Enterprise',368000,71),
      ('2026-Q3','Starter',76400,1910),('2026-Q3','Team',241800,806),('2026-Q3','Enterprise',459000,85);
  queries: ["SELECT quarter, plan, mrr, accounts FROM mrr ORDER BY 1, 3 DESC"]
  holds:
    - MRR closed Q3 at $777.2K, up a blistering 15.4% quarter over quarter.
    - Enterprise is the engine, having swelled from $310K in Q1 to $459K in Q3 (+48%).
    - Starter keeps bleeding, and shed another 130 accounts in Q3.
    - Enterprise now makes up 59% of MRR with only 85 accounts.
    - Team growth cooled to 7.9% in Q3 from 14.0% in Q2.
    - The average Enterprise account paid $5,400 in Q3.
    - Starter's MRR has declined every quarter, ending at $76,400.
    - Of the $103.5K of MRR added in Q3, Enterprise contributed $91K.
    - 第三季度 Enterprise 的 MRR 为 45.9 万，较二季度增加 9.1 万，增幅 24.7%。
    - In Q2, Team overshadowed Starter, $224.1K to $81.6K.
    - We had 2,801 accounts at the end of Q3, 57 fewer than a quarter earlier.
    - Starter's share of MRR slid from 14.3% in Q1 to 9.8% in Q3.
  fails:
    - MRR closed Q2 at $777.2K.
    - Starter gained 6.4% in MRR in Q3.
    - Team had 747 accounts in Q3.
    - Enterprise grew from $310K in Q1 to $495K in Q3.
    - Team made up 59% of MRR in Q3.
    - Enterprise had the most accounts in Q3.
    - Team's MRR fell in Q2.
    - Enterprise MRR rose 24.7% in Q2.
    - 第三季度 Starter 的 MRR 为 8.16 万。
    - In Q1, Starter's MRR was higher than Team's.
- tables: |
    CREATE TABLE wh (warehouse TEXT, ship_date DATE, shipped INTEGER, on_time INTEGER, damaged INTEGER, freight REAL);
    INSERT INTO wh VALUES ('武汉仓','2026-10-08',48200,46754,96,313300),('成都仓','2026-10-08',31500,27720,189,242550),('沈阳仓','2026-10-08',12800,12032,32,108800),('东莞仓','2026-10-08',66400,63080,166,385120);
  queries: ["SELECT warehouse AS 仓库, SUM(shipped) AS 发货量, ROUND(100.0 * SUM(on_time) / SUM(shipped), 1) AS 准时率, SUM(damaged) AS 破损件数, SUM(freight) AS 运费 FROM wh WHERE ship_date BETWEEN '2026-10-01' AND '2026-10-31' GROUP BY 1 ORDER BY 2 DESC"]
  holds:
    - 上个月四个仓一共发出 15.89 万件，东莞仓独挑大梁，发了 6.64 万件，占 41.8%。
    - 成都仓是明显的短板：准时率只有 88%，破损 189 件，两项都是最差的。
    - 武汉仓表现最稳，准时率高达 97%，比成都高出 9 个百分点。
    - 沈阳仓体量最小，但单件运费最贵，约 8.5 元。
    - 10 月运费总支出接近 105 万元。
    - 东莞的发货量是沈阳的 5.2 倍，运费却只有 3.5 倍。
    - 除成都仓外，其余仓库的准时率都在 94% 以上。
    - 破损共 483 件，其中成都和东莞两仓就贡献了 355 件。
    - 按发货量排，武汉第二（48200 件），成都第三（31500 件）。
    - 成都仓的破损率为 0.6%，是武汉仓的三倍。
    - 武汉仓比东莞仓少发了 18200 件。
  fails:
    - 武汉仓发货 6.64 万件。
    - 成都仓的准时率为 94%。
    - 东莞仓的准时率最高。
    - 武汉仓比东莞仓多发了 18200 件。
    - 9 月东莞仓发货 66400 件。
    - 沈阳仓的运费为 12800 元。
    - 东莞仓破损 189 件。
    - 东莞仓占总发货量的 36.7%。
    - 成都仓发货量排名第二。
    - 成都仓没有破损 189 件。
- tables: |
    CREATE TABLE films (title TEXT, genre TEXT, budget REAL, gross REAL, rating REAL, released INTEGER);
    INSERT INTO films VALUES ('Apollo 18','Horror',5000000,26200000,5.2,2011),('Up','Animation',175000000,735100000,8.3,2009),('Se7en','Crime',33000000,327300000,8.6,1995),('2012','Action',200000000,791200000,5.8,2009),('John Carter','Action',263700000,284100000,6.6,2012),('District 9','Sci-Fi',30000000,210800000,7.9,2009);
  queries: ["SELECT title, genre, budget, gross, rating FROM films ORDER BY gross DESC", "SELECT genre, COUNT(*) AS films, SUM(gross) AS gross FROM films GROUP BY genre"]
  holds:
    - Se7en is the critics' darling at 8.6, and it grossed nearly ten times its $33M budget.
    - John Carter barely covered its costs, taking $284.1M against a $263.7M budget.
    - District 9 turned a modest $30M into $210.8M.
    - Apollo 18 is the minnow of the group, with $26.2M at the box office and a dismal 5.2 rating.
    - Action is the top genre, with 2 films and $1.08B in takings.
    - The six films grossed $2.37 billion altogether.
    - Up earned $735.1M, or $407.8M more than Se7en.
    - The average rating is 7.07.
    - John Carter had the biggest budget but only the fourth highest gross.
  fails:
    - Se7en grossed $33M.
    - District 9 has a rating of 8.3.
    - John Carter had the highest gross.
    - Apollo 18 had a budget of $30M.
    - Se7en earned $407.8M more than Up.
    - Action grossed $1.8B.
    - Up is the highest rated film, at 8.3.
- tables: |
    CREATE TABLE funnel (step_no INTEGER, step TEXT, this_week INTEGER, last_week INTEGER);
    INSERT INTO funnel VALUES (1,'Visit',120400,112000),(2,'Cart',18060,19040),(3,'Checkout',9030,10472),(4,'Payment',6321,8378);
  queries: ["SELECT step, this_week AS users, last_week AS prev_users, ROUND(100.0 * (this_week - last_week) / last_week, 1) AS wow_pct FROM funnel ORDER BY step_no"]
  holds:
    - Top of funnel is fine, as Visit rose 7.5% to 120,400 users.
    - The damage is at Payment, which cratered 24.6%, from 8,378 to 6,321.
    - Only 70% of those who reached Checkout got through Payment.
    - Cart lost 980 users week over week.
    - Checkout was down 13.8%, at 9,030.
    - Payment 环节少了 2057 人，降幅 24.6%，是跌得最狠的一步。
    - Visit was the only step to grow.
  fails:
    - Visit fell 7.5%.
    - Payment dropped 13.8%.
    - Checkout now has 10,472 users.
    - Cart had the steepest decline.
    - Payment rose from 6,321 to 8,378.
    - Cart 环比上升 5.1%。
