# Vets, a game, tea plantations, fraud alerts and museums. Model-labelled.
- tables: |
    CREATE TABLE t (clinic TEXT, vets INTEGER, appointments INTEGER, no_shows INTEGER, revenue NUMERIC, budget NUMERIC);
    INSERT INTO t VALUES ('Fairview',9,7200,288,648000,600000),('Kingsway',6,5400,594,459000,510000),('Hillcrest',4,3000,150,315000,300000),('Dockside',3,1900,171,133000,160000);
  queries: ["SELECT *, no_shows * 1.0 / appointments AS no_show_rate FROM t ORDER BY revenue DESC"]
  holds:
    - Fairview is the flagship, with 7,200 appointments and $648,000 in revenue.
    - Kingsway has a real attendance problem, with an 11.0% no-show rate versus 4.0% at Fairview.
    - Of the 1,203 no-shows, Kingsway alone racked up 49.4%.
    - Hillcrest quietly beat its budget by $15,000.
    - Dockside is struggling, 16.9% under budget on revenue of $133K.
    - The group booked 17,500 appointments and billed $1.56M.
    - Fairview ended 8% over budget, while Kingsway fell 10% short.
    - Kingsway is second by revenue and Hillcrest third.
    - Each Kingsway vet handles 900 appointments, against 750 at Hillcrest.
    - Kingsway logged 306 more no-shows than Fairview.
    - Hillcrest earns the most per appointment, a handsome $105.
    - No-show rates range from 4% at Fairview to 11% at Kingsway.
    - Fairview 收入 64.8 万，占集团的 41.7%。
    - Dockside 规模最小，只有 3 名兽医，接诊 1,900 次。
    - Fairview is the only clinic with more than 6,000 appointments.
    - Between them, Kingsway and Dockside missed budget by $78,000.
    - Across 17,500 appointments, 1,203 owners never turned up.
    - Dockside delivered only 83.1% of budget.
    - With 9 vets, Fairview is three times the size of Dockside.
    - Overall revenue landed $15,000 below the $1.57M budget.
  fails:
    - Kingsway finished 10% over budget.
    - Fairview had 594 no-shows.
    - Hillcrest's budget was $315,000.
    - Dockside has the highest no-show rate, at 9.0%.
    - Fairview is the only clinic with more than 5,000 appointments.
    - Revenue ranges from $315K to $648K.
    - The group booked 15,700 appointments.
    - Fairview logged 306 more no-shows than Kingsway.
    - Hillcrest 收入 45.9 万。
    - Hillcrest is second by revenue, with $315,000.
    - Kingsway did not have 594 no-shows.
    - Dockside beat its budget.
  misjudged:
    - Of the 1,203 no-shows, Kingsway alone racked up 49.4%.
    - Fairview is the only clinic with more than 5,000 appointments.
- tables: |
    CREATE TABLE t (month TEXT, installs INTEGER, payers INTEGER, revenue NUMERIC, ad_spend NUMERIC);
    INSERT INTO t VALUES ('2026-07',84000,4200,252000,126000),('2026-08',126000,5670,327600,214200),('2026-09',98000,5390,344000,137200),('2026-10',73500,4410,292400,88200);
  queries: ["SELECT * FROM t ORDER BY month"]
  holds:
    - Installs exploded in August, up 50% to 126,000.
    - Revenue kept climbing to a record 344K in September even as installs cooled.
    - October was a letdown, with revenue sliding 15% to 292.4K.
    - We pulled in 381,500 installs between July and October.
    - Q3 revenue works out at 923.6K.
    - Ad spend peaked at 214,200 in August and has since been slashed to 88,200.
    - October lost 980 payers compared with September.
    - On average the game earns about 304K a month.
    - August revenue was a tidy 30% higher than July's.
    - In October we spent just 1.20 per install, down from 1.70 in August.
    - September had 5,390 payers, 280 fewer than the month before.
    - 8 月安装量猛增至 12.6 万，环比增长 50%，买量效果立竿见影。
    - 10 月收入回落到 29.24 万，比 9 月少了 5.16 万。
    - 四个月累计收入 121.6 万，9 月是最高的一个月。
    - Ad spend ate up 65% of August revenue.
    - October was the weakest month for installs, at 73,500.
    - Despite the dip, October revenue is still 16% above July.
    - Payers rose from 4,200 in July to 5,670 in August, a gain of 35%.
    - Revenue grew 5.0% between August and September.
    - Last month 4,410 players paid us something.
  fails:
    - Installs fell 50% in August.
    - Revenue reached 344K in August.
    - October ad spend was 292.4K.
    - Installs peaked in September, at 98,000.
    - Q3 revenue works out at 963.6K.
    - October gained 980 payers on September.
    - 10 月收入环比增长 15%。
    - September had 5,670 payers.
    - Revenue rose from 252,000 in July to 327,600 in August, a gain of 50%.
    - Revenue grew every month.
    - 9 月收入不是 34.4 万。
    - July had 4,200 installs.
  misjudged:
    - Revenue kept climbing to a record 344K in September even as installs cooled.
- tables: |
    CREATE TABLE t (茶园 TEXT, 面积 INTEGER, 产量 INTEGER, 销售额 NUMERIC, 去年销售额 NUMERIC, 销售目标 NUMERIC);
    INSERT INTO t VALUES ('云雾山',1500,90000,10800000,9000000,10000000),('青溪',900,63000,5670000,6300000,6000000),('白马岭',600,27000,4860000,3600000,4500000),('桃花坞',400,22000,1760000,2000000,2200000);
  queries: ["SELECT * FROM t ORDER BY 销售额 DESC"]
  holds:
    - 云雾山一枝独秀，销售额 1080 万元，同比增长 20%。
    - 白马岭是今年最大的黑马，销售额大涨 35%，达到 486 万元。
    - 青溪表现不佳，销售额同比下滑一成，比目标少了 33 万元。
    - 桃花坞只完成了目标的 80%，在四个茶园中垫底。
    - 四个茶园总产量 20.2 万斤，其中云雾山占 44.6%。
    - 今年合计销售 2309 万元，比去年多 219 万元。
    - 云雾山和白马岭都超额完成了销售目标。
    - 青溪面积 900 亩，产量 6.3 万斤，均排第二。
    - 白马岭产量不到青溪的一半，销售额却只差 81 万元。
    - 云雾山是唯一销售额破千万的茶园。
    - 桃花坞销售额从去年的 200 万元降至 176 万元，降幅 12%。
    - 云雾山超出 1000 万元的目标 80 万元。
    - 青溪亩产最高，每亩 70 斤。
    - 云雾山的销售额是桃花坞的 6 倍多。
    - 前两名合计贡献了 71.3% 的销售额。
    - 整体销售额同比增长 10.5%，势头不错。
    - 白马岭比去年多卖了 126 万元。
    - 各茶园面积从 400 亩到 1500 亩不等。
    - 青溪和桃花坞是两个拖后腿的，销售额分别为 567 万元和 176 万元。
    - 白马岭目标完成率达 108%，与云雾山持平。
  fails:
    - 青溪销售额同比增长 10%。
    - 白马岭销售额 567 万元。
    - 云雾山的销售目标是 1080 万元。
    - 桃花坞完成了销售目标。
    - 只有青溪的销售额同比下降。
    - 云雾山销售额增长最快，增幅 20%。
    - 四个茶园总产量 22.2 万斤。
    - 青溪去年销售额 567 万元。
    - 白马岭的产量排第二，为 2.7 万斤。
    - 青溪比目标多了 33 万元。
    - 云雾山产量 1500 斤。
    - 青溪和桃花坞的销售额分别为 176 万元和 567 万元。
  misjudged:
    - 只有青溪的销售额同比下降。
- tables: |
    CREATE TABLE t (day DATE, rule TEXT, code TEXT, alerts INTEGER, confirmed INTEGER, losses NUMERIC);
    INSERT INTO t VALUES ('2026-11-10','Velocity','R12',1600,96,38400),('2026-11-11','Geolocation','R07',750,180,126000),('2026-11-12','Device','R31',420,21,9450),('2026-11-13','Mule','R44',80,52,208000);
  queries: ["SELECT rule, code, SUM(alerts) AS alerts, SUM(confirmed) AS confirmed, SUM(confirmed) * 1.0 / SUM(alerts) AS hit_rate, SUM(losses) AS losses FROM t WHERE day >= '2026-11-09' AND day < '2026-11-16' GROUP BY 1, 2 ORDER BY alerts DESC"]
  holds:
    - Rule R12 (Velocity) fired 1,600 alerts last week.
    - Velocity is mostly noise, with a 6% hit rate against a stellar 65% for Mule.
    - Of the 349 confirmed cases, Geolocation caught 51.6%.
    - Mule raised a mere 80 alerts, yet 52 of them turned out to be fraud.
    - Across 2,850 alerts, only 349 were confirmed.
    - Mule is where the money is, with $208,000 in losses, 54.5% of the total.
    - Geolocation confirmed 84 more cases than Velocity from fewer than half the alerts.
    - Device is the least useful rule, hitting just 5% of the time.
    - Velocity tops the list by alerts, followed by Geolocation and then Device.
    - Total losses came to $381,850.
    - Mule 的命中率高达 65%，是最精准的规则。
    - Device 效果一般，420 条告警里只有 21 条属实。
    - Analysts waded through 1,504 false alarms from Velocity.
    - Roughly one in four Geolocation alerts is genuine.
    - The overall hit rate is a disappointing 12.2%.
    - A confirmed Mule case costs $4,000 on average.
    - Geolocation's hit rate is 18 points higher than Velocity's.
    - Velocity and Geolocation generate 82% of all alerts.
    - Losses tied to Device were negligible, under $10,000.
    - Geolocation ranks second for losses, at $126K.
  fails:
    - Velocity fired 1,060 alerts last week.
    - Device had 96 confirmed cases.
    - Mule had 52 alerts.
    - Geolocation has the highest hit rate, at 24%.
    - In October, Velocity fired 1,600 alerts.
    - Velocity confirmed 84 more cases than Geolocation.
    - Device 的命中率高达 65%。
    - Total losses came to $318,850.
    - Geolocation never had 750 alerts.
    - Mule accounts for 54.5% of alerts.
    - Hit rates range from 6% to 65%.
    - Geolocation's hit rate is 18 points lower than Velocity's.
  misjudged:
    - Analysts waded through 1,504 false alarms from Velocity.
- tables: |
    CREATE TABLE t (museum TEXT, city TEXT, visitors INTEGER, exhibits INTEGER, ticket_price NUMERIC);
    INSERT INTO t VALUES ('Maritime Hall','Porto',412000,1850,14),('Gallery 21','Porto',158000,320,9.5),('Science Dome','Lyon',655000,940,18),('Toy House','Lyon',87000,2600,7),('Old Mint','Ghent',203000,1210,11);
  queries: ["SELECT museum, visitors, exhibits, ticket_price FROM t WHERE visitors > 50000 ORDER BY visitors DESC", "SELECT city, COUNT(*) AS number_of_museums, SUM(visitors) AS visitors FROM t GROUP BY 1"]
  holds:
    - Science Dome heads the top 5 with 655,000 visitors, far ahead of Maritime Hall (412,000).
    - Toy House props up the table with a modest 87,000 visitors.
    - Old Mint is third with 203,000 visitors, and displays 1,210 exhibits.
    - Among museums with over 50,000 visitors, Toy House boasts the biggest collection, 2,600 exhibits.
    - Porto has 2 museums and Ghent has 1.
    - Lyon drew 742,000 visitors, nearly half of the total.
    - Gallery 21 charges €9.50 and welcomed 158,000 people.
    - Science Dome is the dearest at €18, more than double Toy House's €7.
    - Maritime Hall attracted 209,000 more visitors than Old Mint.
    - Altogether 1.52 million people came through the doors.
    - The average ticket price is €11.90.
    - Science Dome 接待 65.5 万人次，占总量的 43.2%，人气最旺。
    - Gallery 21 的展品最少，仅 320 件。
    - Porto trails Lyon by 172,000 visitors.
    - The top two pull in 70% of visitors.
    - Three museums topped 200,000 visitors.
    - Toy House has eight times as many exhibits as Gallery 21.
    - Ticket prices vary from €7 to €18.
    - Despite its 2,600 exhibits, Toy House gets the fewest visitors.
    - Maritime Hall is runner-up on both visitors (412,000) and exhibits (1,850).
  fails:
    - Maritime Hall heads the top 5 with 655,000 visitors.
    - Old Mint is second with 203,000 visitors.
    - Science Dome has 1,850 exhibits.
    - Ghent has 2 museums and Porto has 1.
    - Porto drew 742,000 visitors.
    - Old Mint attracted 209,000 more visitors than Maritime Hall.
    - Gallery 21 charges €11.
    - Four museums topped 200,000 visitors.
    - Toy House 接待 15.8 万人次。
    - The average ticket price is €12.90.
    - Science Dome has the most exhibits.
    - Gallery 21 had 320 visitors.
  misjudged:
    - Science Dome is the dearest at €18, more than double Toy House's €7.
    - Four museums topped 200,000 visitors.
