# Bakeries, a ferry line, a language school, a help desk and solar farms. Model-labelled.
- tables: |
    CREATE TABLE t (shop TEXT, transactions INTEGER, net_sales NUMERIC, waste_cost NUMERIC, prior_year_sales NUMERIC);
    INSERT INTO t VALUES ('Canal Street',48200,412380.5,18540,371900),('Old Market',39650,356120,24930,362400),('University',52900,298770.25,8960,240100),('Airport',17400,243600,21920,251300),('Millbrook',12850,96410,6750,88200);
  queries: ["SELECT * FROM t ORDER BY net_sales DESC"]
  holds:
    - "**Net sales reached $1.41M** across the five shops, up 7.1% on the prior year."
    - Canal Street remains the anchor of the business at $412.4K, or 29.3% of net sales.
    - University is the growth story, with sales up 24.4% year over year, although its average ticket is only $5.65.
    - Two shops went backwards, Old Market (-1.7%) and Airport (-3.1%).
    - "- Canal Street: $412,381 (+10.9% YoY)\n- Old Market: $356,120 (-1.7% YoY)\n- University: $298,770 (+24.4% YoY)"
    - Airport customers spend $14.00 per visit, well above the chain average of $8.23.
    - Waste cost the chain $81,100, which is 5.8% of sales.
    - Waste is heaviest at Old Market in absolute terms ($24,930), but Airport is worse relative to sales at 9.0%.
    - The top three shops bring in roughly three quarters of sales.
    - University rang up 52,900 transactions, more than any other shop, yet it ranks only third in sales.
    - Millbrook is small but healthy; it added about $8.2K to reach $96.4K.
    - If Old Market halved its waste, it would save around $12,465.
    - "| Shop | Net sales | Share |\n|---|---|---|\n| Canal Street | $412K | 29% |\n| Airport | $244K | 17% |\n| Total | $1,407K | 100% |"
    - Canal Street outsold Millbrook by a factor of 4.3.
    - The gap between Canal Street and runner-up Old Market widened to $56,260.50.
    - University 的交易笔数最多（52,900 笔），但销售额只有 29.9 万。
    - Of the $93.4K in added sales, University contributed $58.7K.
    - Airport did not match last year's $251,300, finishing at $243,600.
    - The average shop sold about $281K.
    - Old Market and Airport together account for 58% of waste.
  fails:
    - Net sales reached $1.51M across the five shops.
    - Old Market grew 1.7% year over year.
    - University led the chain with net sales of $298,770.
    - Airport wasted $24,930.
    - Canal Street handled 52,900 transactions.
    - Millbrook's net sales were $88,200.
    - Canal Street accounts for 34% of net sales.
    - "| Shop | Net sales |\n|---|---|\n| Canal Street | $412K |\n| Airport | $356K |"
    - Old Market outsold Canal Street by $56,260.50.
    - University 销售额同比下降 24.4%。
    - Airport has the lowest sales, at $243,600.
    - Waste cost the chain $18,100.
  misjudged:
    - Airport customers spend $14.00 per visit, well above the chain average of $8.23.
    - If Old Market halved its waste, it would save around $12,465.
    - Airport did not match last year's $251,300, finishing at $243,600.
- tables: |
    CREATE TABLE t (quarter TEXT, route TEXT, passengers INTEGER, fare_revenue NUMERIC);
    INSERT INTO t VALUES ('2026-Q1','Skerry',41000,738000),('2026-Q2','Skerry',66500,1263500),('2026-Q3','Skerry',98200,2062200),('2026-Q1','Longholm',72400,651600),('2026-Q2','Longholm',75100,675900),('2026-Q3','Longholm',70300,667850),('2026-Q1','Puffin Rock',3200,89600),('2026-Q2','Puffin Rock',14800,444000),('2026-Q3','Puffin Rock',26900,860800);
  queries: ["SELECT * FROM t ORDER BY quarter, route"]
  holds:
    - The line carried 468,400 passengers over the three quarters and collected $7.45M in fares.
    - Q3 was the busiest quarter, with 195,400 passengers, up 25% from Q2.
    - Skerry's traffic more than doubled between Q1 and Q3, from 41,000 to 98,200.
    - Longholm is a steady commuter route, carrying between 70,300 and 75,100 passengers a quarter.
    - In Q3 Skerry overtook Longholm, with 98.2k passengers against 70.3k.
    - Puffin Rock is highly seasonal, earning just $89,600 in Q1 but $860,800 in Q3.
    - Skerry generated 54.5% of fare revenue with 43.9% of the passengers.
    - Longholm was the only route to lose passengers in Q3 (down 6.4%).
    - The average Puffin Rock fare rose to $32 in Q3.
    - "Fare revenue by quarter:\n1. Q1: $1.48M\n2. Q2: $2.38M\n3. Q3: $3.59M"
    - Longholm carried the most people overall (217,800), ahead of Skerry (205,700).
    - 第三季度 Skerry 航线票款收入 206.2 万，环比增长 63.2%。
    - Puffin Rock 三个季度合计运送 4.49 万人次，不到总量的一成。
    - Revenue grew by $1.21M from Q2 to Q3, and Skerry supplied $799K of that.
    - Longholm's revenue barely moved in Q3, slipping 1.2% to $667,850.
    - Despite carrying far fewer people, Puffin Rock out-earned Longholm in Q3 by $192,950.
    - First-half revenue came to $3.86M.
    - Q1 was the quiet season, at 116,600 passengers.
    - Puffin Rock added 12,100 passengers in the third quarter.
    - Skerry's best quarter brought in just over $2 million.
  fails:
    - Skerry carried 98,200 passengers in Q2.
    - Longholm's passengers rose 6.4% in Q3.
    - Puffin Rock earned $667,850 in Q3.
    - The line carried 486,400 passengers over the three quarters.
    - Q2 was the busiest quarter, with 156,400 passengers.
    - Skerry carried the most people overall (205,700).
    - 第一季度 Longholm 运送 4.1 万人次。
    - Revenue fell by $1.21M from Q2 to Q3.
    - Skerry generated 43.9% of fare revenue.
    - Longholm out-earned Puffin Rock in Q3 by $192,950.
    - Q1 fare revenue was $2.38M.
    - Skerry's Q3 revenue was not $2,062,200.
  misjudged:
    - Skerry carried the most people overall (205,700).
- tables: |
    CREATE TABLE t (课程 TEXT, 试听人数 INTEGER, 报名人数 INTEGER, 学费收入 NUMERIC, 退费金额 NUMERIC);
    INSERT INTO t VALUES ('雅思',2400,840,10752000,645000),('少儿英语',5200,1300,8840000,972400),('日语',1500,480,2688000,107500),('商务口语',900,171,1539000,200100),('西班牙语',400,92,478400,14400);
  queries: ["SELECT *, ROUND(报名人数 * 100.0 / 试听人数, 1) AS 转化率 FROM t ORDER BY 学费收入 DESC"]
  holds:
    - 五门课程学费收入合计 2,429.74 万元，其中雅思贡献 1,075.2 万元，占比 44.3%。
    - 少儿英语试听人数最多（5,200 人），但转化率仅 25%，比雅思低 10 个百分点。
    - 雅思和少儿英语是两大支柱，合计占收入的八成左右。
    - 商务口语转化率垫底，900 人试听只有 171 人报名。
    - 退费方面，少儿英语退了 97.24 万元，约为其学费收入的 11%，需要重点关注。
    - 整体来看，10,400 名试听学员中有 2,883 人报名，整体转化率约 27.7%。
    - 雅思人均学费 1.28 万元，是日语（5,600 元）的 2.3 倍。
    - "**收入排名**\n1. 雅思：1075 万\n2. 少儿英语：884 万\n3. 日语：269 万"
    - 日语体量不大，转化率却达到 32%，仅次于雅思。
    - 西班牙语收入不足 50 万元，退费也最少，只有 1.44 万元。
    - 扣除退费后，雅思净收入为 1,010.7 万元。
    - 少儿英语报名人数比雅思多 460 人，收入却少了 191.2 万元。
    - 建议把商务口语的转化率从 19% 提上去，它目前落后日语 13 个百分点。
    - 退费总额接近 194 万元，其中一半来自少儿英语。
    - "| 课程 | 报名人数 | 转化率 |\n|---|---|---|\n| 雅思 | 840 | 35.0% |\n| 日语 | 480 | 32.0% |\n| 西班牙语 | 92 | 23.0% |"
    - 其余三门课程收入加起来约 470.5 万元。
    - 商务口语的退费率高达 13%，在五门课程中最高。
    - 雅思 brought in ¥10.75M from 840 enrolments.
    - 各课程转化率在 19% 至 35% 之间。
    - 日语收入 268.8 万元，排名第三，比商务口语高出约 75%。
  fails:
    - 雅思学费收入 884 万元。
    - 少儿英语转化率最高，为 25%。
    - 日语报名人数为 1,500 人。
    - 五门课程学费收入合计 2,529.74 万元。
    - 少儿英语收入比雅思多 191.2 万元。
    - 商务口语退费 10.75 万元。
    - 雅思占总收入的 54.3%。
    - 日语收入排名第二，为 268.8 万元。
    - 少儿英语的转化率比雅思高 10 个百分点。
    - 西班牙语有 171 人报名。
    - 雅思的退费金额并非 64.5 万元。
    - 西班牙语收入超过 50 万元。
- tables: |
    CREATE TABLE d (day TEXT, opened INTEGER, resolved INTEGER, avg_wait_minutes REAL);
    INSERT INTO d VALUES ('2026-11-09',412,380,14.2),('2026-11-10',388,395,11.8),('2026-11-11',905,610,47.5),('2026-11-12',640,702,31.0),('2026-11-13',455,566,16.4),('2026-11-14',198,240,6.1),('2026-11-15',162,175,5.3);
    CREATE TABLE c (topic TEXT, tickets INTEGER, csat REAL);
    INSERT INTO c VALUES ('Billing',1264,3.6),('Login',948,4.1),('Shipping',632,3.9),('Returns',316,4.5);
  queries: ["SELECT * FROM d ORDER BY day", "SELECT * FROM c ORDER BY tickets DESC"]
  holds:
    - Last week the desk opened 3,160 tickets and resolved 3,068, so the backlog grew by 92.
    - Volume spiked on November 11, when 905 tickets came in, 133% more than the day before.
    - Customers waited 47.5 minutes on average that day, versus 11.8 minutes on Nov 10.
    - The team caught up on Nov 12 and 13, resolving 702 and 566 tickets respectively.
    - Billing drove 40% of tickets and had the lowest satisfaction score (3.6).
    - Returns is the smallest topic, with 316 tickets, but the best rated at 4.5.
    - The weekend was quiet, with 198 tickets opened on Saturday and 162 on Sunday.
    - On a typical day about 451 tickets were opened.
    - Billing and Login together make up 70% of volume (2,212 tickets).
    - By Nov 15 the wait had dropped to 5.3 minutes, the shortest of the week.
    - 11 月 11 日新增工单 905 件，占全周的 28.6%，当天只解决了 610 件。
    - 11 月 12 日解决量达到峰值 702 件，平均等待时间回落至 31 分钟。
    - The desk resolved 97% as many tickets as it received.
    - Billing's CSAT trails Returns by 0.9 points.
    - On Nov 11, opened tickets exceeded resolved ones by 295.
    - "Key takeaways:\n- Peak day: Nov 11 (905 opened)\n- Longest wait: 47.5 min\n- Top topic: Billing (1,264 tickets)"
    - Shipping generated twice as many tickets as Returns.
    - Waits stayed under 20 minutes on five of the seven days.
    - Login issues came second with 948 tickets and a respectable 4.1 rating.
    - After peaking at 905, new tickets fell for four straight days to 162.
  fails:
    - The desk opened 3,068 tickets last week.
    - Volume peaked on November 12, at 640 tickets opened.
    - On Nov 11 the team resolved 905 tickets.
    - Login drove 40% of tickets.
    - Billing has the highest CSAT, at 3.6.
    - The average wait on Nov 13 was 31 minutes.
    - 11 月 12 日新增工单比前一天增加 265 件。
    - Shipping had 362 tickets.
    - Returns has a CSAT of 4.1.
    - Tickets opened fell 133% on November 11.
    - Billing and Login together had 2,412 tickets.
    - 11 月 14 日平均等待 16.4 分钟。
  misjudged:
    - The desk opened 3,068 tickets last week.
    - Volume peaked on November 12, at 640 tickets opened.
- tables: |
    CREATE TABLE t (site TEXT, capacity_mw REAL, output_mwh INTEGER, forecast_mwh INTEGER, operating_profit NUMERIC);
    INSERT INTO t VALUES ('Red Mesa',120,251400,240000,4820000),('Salt Flat',85,168300,187000,2150000),('Juniper',40,86100,82000,1290000),('Dry Creek',25,39600,52800,-340000);
  queries: ["SELECT * FROM t"]
  holds:
    - The portfolio produced 545.4k MWh, 2.9% short of the 561,800 MWh forecast.
    - Red Mesa beat its forecast by 11,400 MWh (4.75%) and made $4.82M.
    - Dry Creek is the problem child. It missed forecast by 25% and lost $340K.
    - Salt Flat reached only 90% of forecast, a shortfall of 18,700 MWh.
    - Operating profit totalled $7.92M; without Dry Creek it would have been $8.26M.
    - With 120 of the 270 MW installed, Red Mesa supplies 46% of output.
    - Juniper is the most productive per megawatt, at roughly 2,150 MWh.
    - Dry Creek is the only site in the red, at -$340,000.
    - Red Mesa earns more than twice as much as Salt Flat ($4.82M vs $2.15M).
    - Juniper came in 5% ahead of forecast, at 86,100 MWh.
    - Dry Creek 亏损 34 万美元，发电量仅完成预测的 75%。
    - Red Mesa 装机 120 MW，贡献了约六成的利润。
    - Half of the sites beat forecast, and the other two fell short by a combined 31,900 MWh.
    - Salt Flat is the second-largest site (85 MW), but it underdelivered.
    - "| Site | Output | Forecast | Variance |\n|:--|--:|--:|--:|\n| Red Mesa | 251,400 | 240,000 | +11,400 |\n| Salt Flat | 168,300 | 187,000 | −18,700 |"
    - Profit per MWh was about $19 at Red Mesa and $15 at Juniper.
    - No site produced less than 39,600 MWh.
    - Although Juniper has less than half of Salt Flat's capacity, it makes 60% as much profit.
    - We had expected 52,800 MWh from Dry Creek and got 39,600.
    - Output at the two big sites adds up to nearly 420,000 MWh.
  fails:
    - Dry Creek made a profit of $340K.
    - Salt Flat beat its forecast by 18,700 MWh.
    - Juniper produced 82,000 MWh.
    - Red Mesa has a capacity of 85 MW.
    - Operating profit totalled $8.6M.
    - Juniper is the smallest site, at 40 MW.
    - The portfolio finished 2.9% above forecast.
    - Red Mesa supplies 56% of output.
    - Salt Flat 利润为 129 万美元。
    - Red Mesa missed its forecast.
    - Salt Flat produced more than 170,000 MWh.
    - Red Mesa earns three times as much as Salt Flat.
  misjudged:
    - Half of the sites beat forecast, and the other two fell short by a combined 31,900 MWh.
    - We had expected 52,800 MWh from Dry Creek and got 39,600.
    - Output at the two big sites adds up to nearly 420,000 MWh.
    - Juniper produced 82,000 MWh.
