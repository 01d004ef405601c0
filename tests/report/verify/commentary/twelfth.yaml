# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE s (store TEXT, sales_2025 NUMERIC, sales_2026 NUMERIC, staff INTEGER);
    INSERT INTO s VALUES ('Leeds',812000,905400,14),('York',455000,431300,8),('Bath',620500,744600,11),('Hull',298000,301500,6);
  queries: ["SELECT * FROM s"]
  holds:
    - Bath's sales jumped 20% to 744,600 in 2026.
    - York was the lone decliner, down 23,700 from 2025.
    - Total sales rose from 2.19M in 2025 to 2.38M in 2026.
    - Hull was essentially flat, up just 1.2%.
    - Leeds remains the largest store, with 905K in sales and 14 staff.
    - Sales per head were highest in Bath, at about 67,700.
    - Bath 2026 年销售额同比增长 20%。
    - Leeds sells three times as much as Hull.
  fails:
    - Bath's sales were 744,600 in 2025.
    - York was up 23,700 from 2025.
    - Leeds grew fastest, at 11.5%.
    - Every store grew in 2026.
    - Hull has 8 staff.
    - York's sales fell 1.2%.
- tables: |
    CREATE TABLE t (team TEXT, tickets_this_week INTEGER, tickets_prev_week INTEGER, sla_breaches INTEGER, csat NUMERIC);
    INSERT INTO t VALUES ('Billing',640,512,48,4.1),('Technical',1130,1210,97,3.8),('Onboarding',275,250,6,4.7),('Returns',455,470,22,4.3);
  queries: ["SELECT * FROM t"]
  holds:
    - Billing tickets surged 25% week over week, to 640.
    - Technical handled 1,130 tickets this week, 80 fewer than last week.
    - Overall volume edged up from 2,442 to 2,500 tickets.
    - Technical is responsible for 56% of the 173 SLA breaches.
    - Onboarding has the happiest customers, with a CSAT of 4.7.
    - Returns dipped 3.2%.
    - Billing 本周工单 640 个，环比增长 25%。
    - Last week Billing had 512 tickets.
  fails:
    - Billing had 512 tickets this week.
    - Technical handled 80 more tickets than last week.
    - Onboarding tickets surged 25% week over week.
    - Billing had the most SLA breaches, 48.
    - Last week Billing had 640 tickets.
    - Returns tickets rose this week.
- tables: |
    CREATE TABLE p (产品线 TEXT, 本月产量 INTEGER, 上月产量 INTEGER, 计划产量 INTEGER, 不良品数 INTEGER);
    INSERT INTO p VALUES ('冰箱',12600,11200,12000,189),('空调',8400,10500,9500,252),('洗衣机',15300,15000,15000,153);
  queries: ["SELECT * FROM p"]
  holds:
    - 冰箱本月产量 12,600 台，环比增长 12.5%，超计划 5%。
    - 空调产量比上月减少 2,100 台，仅完成计划的 88.4%。
    - 三条线本月共生产 36,300 台，较上月略降 1.1%。
    - 空调不良率最高，达 3%。
    - 洗衣机产量最大，占总产量的 42.1%。
    - 空调距计划还差 1,100 台。
    - 上月洗衣机产量为 1.5 万台。
  fails:
    - 冰箱本月产量 11,200 台。
    - 冰箱上月产量 12,600 台。
    - 空调产量比上月增加 2,100 台。
    - 冰箱不良率最高，达 1.5%。
    - 空调超计划 1,100 台。
    - 洗衣机产量环比增长 12.5%。
