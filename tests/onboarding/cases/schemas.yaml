# Awkward but ordinary schemas, in SQLite. Today is 2026-11-18.
# A question gives exactly these figures, or with none listed, no figure at all. `then` runs before a `sync`.

- name: stock on each day
  sql: |
    CREATE TABLE stock_levels (day DATE, sku TEXT, quantity INTEGER);
    INSERT INTO stock_levels VALUES ('2026-10-01','A1',5),('2026-10-01','B2',7),('2026-10-02','A1',4),('2026-10-02','B2',9);
  asks: {total quantity: [13], quantity on 2026-10-01: [12]}
- name: sales on each day are no balance
  sql: |
    CREATE TABLE store_days (day DATE, store_id INTEGER, revenue NUMERIC);
    INSERT INTO store_days VALUES ('2026-10-01',1,50),('2026-10-01',2,70),('2026-10-02',1,51),('2026-10-02',2,71);
  asks: {revenue: [242]}
- name: an unnamed figure that carries over
  sql: |
    CREATE TABLE fund_days (day DATE, fund_id INTEGER, amount NUMERIC);
    INSERT INTO fund_days VALUES ('2026-10-01',1,500),('2026-10-01',2,700),('2026-10-02',1,510),('2026-10-02',2,690);
  asks: {total amount: []}
  answers: {fund_days_amount_level: B}
  afterwards: {total amount: [1200]}
- name: a running balance
  sql: |
    CREATE TABLE transactions (id INTEGER PRIMARY KEY, account_id INTEGER, booked_at TIMESTAMP, amount NUMERIC, balance NUMERIC);
    INSERT INTO transactions VALUES (1,1,'2026-10-01 09:00:00',10,10),(2,1,'2026-10-02 09:30:00',5,15),(3,2,'2026-10-03 08:00:00',7,7);
  asks: {total balance: [], transaction amount: [22]}
- name: today's stock and a counter have no period
  sql: |
    CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, stock INTEGER, sales INTEGER, price NUMERIC, created_at DATE);
    INSERT INTO products VALUES (1,'Tent',5,70,9,'2026-10-01'),(2,'Stove',7,30,4,'2026-09-01');
  asks: {total stock: [12], stock value: [], 库存金额: [], stock in October: [], sales: [100], sales in October: []}
- name: freight on each line of an order
  sql: |
    CREATE TABLE sales (order_no TEXT, day DATE, item TEXT, amount NUMERIC, freight NUMERIC);
    INSERT INTO sales VALUES ('S1','2026-10-01','Pot',6,9),('S1','2026-10-01','Cup',4,9),('S2','2026-10-02','Pot',7,3),('S2','2026-10-02','Cup',8,3);
  asks: {freight: [], sales amount: [25], how many orders: [2]}
- name: one price for each plan is paid many times
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, plan_id INTEGER, paid_at DATE, amount NUMERIC);
    INSERT INTO payments VALUES (1,1,'2026-09-01',10),(2,1,'2026-10-01',10),(3,2,'2026-09-03',30),(4,2,'2026-10-03',30);
  asks: {total amount: [80]}
- name: a currency and a status in lookup tables
  sql: |
    CREATE TABLE currencies (id INTEGER PRIMARY KEY, code TEXT);
    CREATE TABLE invoice_statuses (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, currency_id INTEGER REFERENCES currencies, status_id INTEGER REFERENCES invoice_statuses,
      amount NUMERIC, base_amount NUMERIC);
    INSERT INTO currencies VALUES (1,'USD'),(2,'JPY'),(3,'EUR');
    INSERT INTO invoice_statuses VALUES (1,'Sent'),(2,'Paid'),(3,'Voided');
    INSERT INTO invoices VALUES (1,1,1,10,10),(2,1,2,20,20),(3,2,2,900,6),(4,1,3,55,55);
  asks: {base amount: [10, 26, 55]}
  answers: {invoices_status_id: A}
  afterwards: {base amount: [36], invoice amount: [30, 900]}
- name: a direction up a join, under a plain name
  sql: |
    CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT, kind TEXT);
    CREATE TABLE entries (id INTEGER PRIMARY KEY, category_id INTEGER REFERENCES categories, amount NUMERIC);
    INSERT INTO categories VALUES (1,'Rent','expense'),(2,'Fees','income');
    INSERT INTO entries VALUES (1,1,40),(2,1,45),(3,2,300);
  asks: {total amount: [85, 300], how much income: [300]}
- name: credit and debit cards are no direction
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, card_type TEXT, amount NUMERIC);
    INSERT INTO payments VALUES (1,'credit',4),(2,'debit',5);
  asks: {total amount: [9]}
- name: codes that nothing explains
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, status INTEGER, amount NUMERIC);
    INSERT INTO orders VALUES (1,1,4),(2,1,5),(3,9,70);
  asks: {order amount: [9, 70], total amount of orders: [9, 70], how many orders: [1, 2]}
- name: a deleted product's sales were real, and a test user's were not
  sql: |
    CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, is_deleted INTEGER);
    CREATE TABLE users (id INTEGER PRIMARY KEY, is_test BOOLEAN);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, product_id INTEGER REFERENCES products, user_id INTEGER REFERENCES users, amount NUMERIC);
    INSERT INTO products VALUES (1,'Tent',0),(2,'Stove',1);
    INSERT INTO users VALUES (1,0),(2,1);
    INSERT INTO orders VALUES (1,1,1,4),(2,2,1,5),(3,1,2,700);
  asks: {order amount: [9], how many products: [1]}
- name: a flag that may be reversed
  sql: |
    CREATE TABLE bills (id INTEGER PRIMARY KEY, del_flag INTEGER, amount NUMERIC);
    INSERT INTO bills VALUES (1,1,4),(2,1,5),(3,0,70);
  asks: {bill amount: []}
  answers: {bills_del_flag: A}
  afterwards: {bill amount: [9]}
- name: two dates, and no reason to prefer one
  sql: |
    CREATE TABLE claims (id INTEGER PRIMARY KEY, loss_date DATE, report_date DATE, amount NUMERIC);
    INSERT INTO claims VALUES (1,'2026-09-20','2026-10-02',4),(2,'2026-10-05','2026-10-06',5);
  asks: {claim amount: [9], claim amount in October: []}
  answers: {claims_time: A}
  afterwards: {claim amount in October: [5]}
- name: a load time under a plain name
  sql: |
    CREATE TABLE visits (id INTEGER PRIMARY KEY, created_at TIMESTAMP, seen_at TIMESTAMP, fee NUMERIC);
    INSERT INTO visits VALUES (1,'2026-10-09 03:00:00','2026-09-20 10:00:00',4),(2,'2026-10-09 03:00:01','2026-10-05 11:00:00',5);
  asks: {fee in October: [5]}
- name: two keys to one table
  sql: |
    CREATE TABLE airports (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE flights (id INTEGER PRIMARY KEY, origin_id INTEGER REFERENCES airports, destination_id INTEGER REFERENCES airports, revenue NUMERIC);
    INSERT INTO airports VALUES (1,'Oslo'),(2,'Rome');
    INSERT INTO flights VALUES (1,1,2,4),(2,1,2,5),(3,2,1,70);
  asks: {revenue by origin: [9, 70, 79]}
- name: a second currency and a cancellation come later
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, currency TEXT, status TEXT, amount NUMERIC);
    INSERT INTO orders VALUES (1,'USD','paid',4),(2,'USD','paid',5);
  asks: {order amount: [9]}
  then: INSERT INTO orders VALUES (3,'JPY','paid',900),(4,'USD','cancelled',70)
  afterwards: {order amount: [9, 70, 900], how many orders: [1, 3]}
- name: two statuses, whole numbers beside a currency, and a module's prefix
  sql: |
    CREATE TABLE sales_order (id INTEGER PRIMARY KEY, created INTEGER, status TEXT, refunded BOOLEAN, currency TEXT, grand_total INTEGER);
    CREATE TABLE sales_note (id INTEGER PRIMARY KEY);
    INSERT INTO sales_order VALUES (1,1792065600,'paid',0,'usd',1250),(2,1792065601,'failed',0,'usd',300),(3,1789473600,'paid',1,'usd',70);
  asks: {grand total: [], how many orders last month: [1]}
  answers: {sales_order_grand_total_unit: A, sales_order_status: A, sales_order_refunded: A}
  afterwards: {grand total: [12.5], how many orders last month: [1]}
- name: hourly snapshots
  sql: |
    CREATE TABLE readings (taken_at TIMESTAMP, station_id INTEGER, bikes_available INTEGER);
    INSERT INTO readings VALUES ('2026-10-01 08:00:00',1,5),('2026-10-01 08:00:00',2,7),('2026-10-01 09:00:00',1,4),('2026-10-01 09:00:00',2,9);
  asks: {bikes available: []}
- name: a number that starts again each day
  sql: |
    CREATE TABLE tickets (ticket_no INTEGER, day DATE);
    INSERT INTO tickets VALUES (1,'2026-10-01'),(2,'2026-10-01'),(1,'2026-10-02');
  asks: {how many tickets: []}
  answers: {tickets_count: B}
  afterwards: {how many tickets: [3]}
- name: headings that hold their children's totals
  sql: |
    CREATE TABLE cost_centres (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES cost_centres, budget NUMERIC);
    INSERT INTO cost_centres VALUES (1,NULL,30),(2,1,10),(3,1,20);
  asks: {total budget: []}
  answers: {cost_centres_budget_subtotals: A}
  afterwards: {total budget: [30]}
- name: a row for each change
  sql: |
    CREATE TABLE orders (id INTEGER, amount NUMERIC);
    INSERT INTO orders VALUES (1,10),(1,12),(2,5);
  asks: {order amount: [], how many orders: []}
- name: rows that are tallies
  sql: |
    CREATE TABLE page_views (day DATE, page TEXT, views INTEGER);
    INSERT INTO page_views VALUES ('2026-10-01','home',70),('2026-10-02','home',5);
  asks: {how many views: [75], how many page views: [75]}
- name: sales to date beside a release date
  sql: |
    CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, release_date DATE, revenue NUMERIC);
    INSERT INTO books VALUES (1,'Maps','2026-10-01',70),(2,'Tides','2025-01-01',5);
  asks: {revenue: [75], revenue in October: []}
- name: the date of a parent that is no event
  sql: |
    CREATE TABLE accounts (id INTEGER PRIMARY KEY, opened_on DATE);
    CREATE TABLE fees (id INTEGER PRIMARY KEY, account_id INTEGER REFERENCES accounts, amount NUMERIC);
    INSERT INTO accounts VALUES (1,'2026-10-01');
    INSERT INTO fees VALUES (1,1,4),(2,1,5);
  asks: {fee amount: [9], fee amount in October: []}
- name: orders, their lines and daily stock, in Chinese
  sql: |
    CREATE TABLE 订单表 (订单编号 TEXT PRIMARY KEY, 下单时间 DATETIME, 是否删除 INTEGER);
    CREATE TABLE 订单明细 (id INTEGER PRIMARY KEY, 订单编号 TEXT, 数量 INTEGER, 金额 NUMERIC);
    CREATE TABLE 库存日报 (日期 DATE, 商品 TEXT, 数量 INTEGER);
    INSERT INTO 订单表 VALUES ('A1','2026-10-01 10:00:00',0),('A2','2026-10-02 10:00:00',0),('A3','2026-10-02 11:00:00',1);
    INSERT INTO 订单明细 VALUES (1,'A1',1,4),(2,'A1',2,6),(3,'A2',7,70),(4,'A3',9,900);
    INSERT INTO 库存日报 VALUES ('2026-10-01','茶',5),('2026-10-01','杯',7),('2026-10-02','茶',4),('2026-10-02','杯',9);
  asks: {上个月有多少笔订单: [2], 订单数量: [2], 上个月金额: [80], 库存有多少: [13]}
- name: comments in SQLite's own definition of a table
  sql: |
    CREATE TABLE t_pay ( -- 订单表
      id INTEGER PRIMARY KEY,
      -- old_amt INTEGER,
      fee DECIMAL(8, 2), /* 运费 */
      amt INTEGER, -- 实付金额，单位：分
      sts INTEGER -- 状态 0-待发货 1-已发货
    );
    INSERT INTO t_pay VALUES (1,2.5,1250,0),(2,3.5,450,1),(3,1,100,1);
  asks: {实付金额: [18], 运费: [7], 已发货的订单数: [2]}
- name: the products of cancelled orders, with a date of their own
  sql: |
    CREATE TABLE wc_orders (id INTEGER PRIMARY KEY, status TEXT, date_created DATETIME);
    CREATE TABLE wc_order_products (id INTEGER PRIMARY KEY, order_id INTEGER, product_id INTEGER, date_created DATETIME, product_net_revenue NUMERIC);
    INSERT INTO wc_orders VALUES (1,'wc-completed','2026-10-01 10:00:00'),(2,'wc-cancelled','2026-10-02 10:00:00'),
      (3,'wc-completed','2026-10-03 10:00:00'),(4,'wc-completed','2026-10-04 10:00:00');
    INSERT INTO wc_order_products VALUES (1,1,7,'2026-10-01 12:00:00',4),(2,1,8,'2026-10-01 12:00:00',5),(3,2,7,'2026-10-02 12:00:00',70);
  asks: {net revenue: [9, 70], how many completed wc orders: [3]}
- name: double entry, loaded on one day
  sql: |
    CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE journals (id INTEGER PRIMARY KEY, date DATE);
    CREATE TABLE postings (id INTEGER PRIMARY KEY, created_at DATETIME, journal_id INTEGER, account_id INTEGER, amount NUMERIC);
    INSERT INTO accounts VALUES (1,'Bank'),(2,'Rent');
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
      INSERT INTO journals SELECT i, date('2026-09-28', i || ' days') FROM n;
    INSERT INTO postings SELECT NULL, '2026-11-01 09:00:00', j.id, a.id, j.id * (2 * a.id - 3) FROM journals j, accounts a;
  asks: {total amount: [-465, 465], amount in September: []}
  answers: {postings_time: B}
  afterwards: {amount in September: [-3, 3]}
- name: a running balance for each wallet
  sql: |
    CREATE TABLE wallet_transactions (id INTEGER PRIMARY KEY, wallet_id INTEGER, created_at DATETIME, amount NUMERIC, balance NUMERIC);
    INSERT INTO wallet_transactions VALUES (1,1,'2026-09-01 10:00:00',50,50),(2,1,'2026-09-01 11:00:00',-20,30),
      (3,2,'2026-09-05 10:00:00',7,7),(4,2,'2026-10-05 10:00:00',4,11);
  asks: {balance: [41], balance in October: []}
- name: lines that hold their invoice's code, under any name
  sql: |
    CREATE TABLE invoice (name TEXT PRIMARY KEY, posting_date DATE);
    CREATE TABLE invoice_item (id INTEGER PRIMARY KEY, creation DATETIME, parent TEXT, amount NUMERIC);
    INSERT INTO invoice VALUES ('SI-1','2026-09-30'),('SI-2','2026-10-02'),('SI-3','2026-10-03');
    INSERT INTO invoice_item VALUES (1,'2026-10-01 09:00:00','SI-1',70),(2,'2026-10-02 09:00:00','SI-2',4),(3,'2026-10-03 09:00:00','SI-3',5);
  asks: {amount in October: [9]}
- name: words from keys and their comments
  sql: |
    CREATE TABLE product_template (id INTEGER PRIMARY KEY, name TEXT, brand_name TEXT);
    CREATE TABLE trd_order (id INTEGER PRIMARY KEY);
    CREATE TABLE work_log (
      id INTEGER PRIMARY KEY,
      trd_order_id INTEGER, -- 订单编号
      product_id INTEGER REFERENCES product_template,
      hours NUMERIC
    );
    INSERT INTO product_template VALUES (1,'Desk','Oak'),(2,'Lamp','Oak');
    INSERT INTO trd_order VALUES (1),(2),(3);
    INSERT INTO work_log VALUES (1,1,1,4),(2,2,2,5);
  asks: {订单数: [3], hours by product: [4, 5, 9], hours for the brand Oak: [9]}
- name: yen in a column of cents
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, currency TEXT, amount_cents INTEGER);
    INSERT INTO payments VALUES (1,'usd',1250),(2,'jpy',500);
  asks: {payment amount: []}
  answers: {payments_amount_cents_currency: B}
  afterwards: {payment amount: [12.5]}
- name: a ledger with types that nothing explains, and a table of rates
  sql: |
    CREATE TABLE ledger (id INTEGER PRIMARY KEY, type INTEGER, amount NUMERIC);
    CREATE TABLE exchange_rates (id INTEGER PRIMARY KEY, day DATE, value NUMERIC);
    INSERT INTO ledger VALUES (1,1,50),(2,2,7),(3,1,20);
    INSERT INTO exchange_rates VALUES (1,'2026-10-01',1.1),(2,'2026-10-01',1.3);
  asks: {ledger amount: [7, 70], exchange rate value: []}
- name: cancelled rows in a table with no amount
  sql: |
    CREATE TABLE bookings (id INTEGER PRIMARY KEY, status TEXT);
    CREATE TABLE visits (id INTEGER PRIMARY KEY, status INTEGER);
    INSERT INTO bookings VALUES (1,'confirmed'),(2,'confirmed'),(3,'confirmed'),(4,'seated'),(5,'seated'),(6,'cancelled'),(7,NULL);
    INSERT INTO visits VALUES (1,1),(2,1),(3,2);
  asks: {how many bookings: [1, 2, 3], how many bookings were cancelled: [1], how many visits: [3]}
  answers: {bookings_status: A}
  afterwards: {how many bookings: [6], how many seated bookings: [2], how many bookings were cancelled: [1]}
- name: the orders and the customers in a table of sales
  sql: |
    CREATE TABLE sales (order_id INTEGER, customer_id INTEGER, status TEXT, amount NUMERIC);
    INSERT INTO sales VALUES (1,7,'paid',4),(1,7,'paid',5),(2,8,'paid',6),(3,8,'cancelled',70);
  asks: {how many orders: [1, 2], how many customers: [2]}
- name: monthly and yearly subscriptions, and what was paid for them
  sql: |
    CREATE TABLE subscriptions (id INTEGER PRIMARY KEY, billed TEXT, amount NUMERIC, monthly_amount NUMERIC);
    CREATE TABLE payments (id INTEGER PRIMARY KEY, subscription_id INTEGER REFERENCES subscriptions, amount NUMERIC);
    INSERT INTO subscriptions VALUES (1,'month',10,10),(2,'month',15,15),(3,'year',120,10);
    INSERT INTO payments VALUES (1,1,10),(2,2,15),(3,3,120);
  asks: {subscription amount: [25, 120], monthly amount: [35], payment amount: [145], how many subscriptions: [3]}
- name: a billing interval on the plan
  sql: |
    CREATE TABLE plans (id INTEGER PRIMARY KEY, name TEXT, cycle TEXT);
    CREATE TABLE subscriptions (id INTEGER PRIMARY KEY, plan_id INTEGER REFERENCES plans, amount NUMERIC);
    INSERT INTO plans VALUES (1,'Basic','Monthly'),(2,'Pro','Annual');
    INSERT INTO subscriptions VALUES (1,1,10),(2,1,15),(3,2,120);
  asks: {subscription amount: [25, 120]}
- name: lines that store a quantity and a price
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, order_date DATE);
    CREATE TABLE orderdetails (order_id INTEGER, item TEXT, quantity INTEGER, price_each NUMERIC, cost_price NUMERIC);
    INSERT INTO orders VALUES (1,'2026-09-01'),(2,'2026-10-01');
    INSERT INTO orderdetails VALUES (1,'Pot',2,5,1),(2,'Pot',3,5,1),(2,'Cup',1,4,1);
  asks: {sales: [29], revenue in October: [19]}
- name: a discount on lines is asked about
  sql: |
    CREATE TABLE order_lines (day DATE, quantity INTEGER, unit_price NUMERIC, discount REAL);
    INSERT INTO order_lines VALUES ('2026-10-01',2,50,0.25),('2026-10-02',3,10,NULL);
  asks: {sales: []}
  answers: {order_lines_amount: A}
  afterwards: {sales: [105]}
- name: a bare price may be the line's total
  sql: |
    CREATE TABLE order_lines (day DATE, product_id INTEGER, quantity INTEGER, price NUMERIC);
    INSERT INTO order_lines VALUES ('2026-10-01',1,2,10),('2026-10-02',1,3,15);
  asks: {sales: []}
  answers: {order_lines_amount: B}
  afterwards: {sales: [25]}
- name: freight that many orders repeat is counted once
  sql: |
    CREATE TABLE sales (order_no TEXT, day DATE, region TEXT, item TEXT, freight NUMERIC);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 12)
    INSERT INTO sales SELECT 'S' || i, '2026-10-01', IIF(i > 2, 'North', 'South'), column1, i FROM n, (VALUES ('Pot'), ('Cup'));
  asks: {freight: [78], freight in South: [3], freight by item: []}
  then: INSERT INTO sales VALUES ('S1','2026-10-01','South','Pan',40);
  afterwards: {freight: []}
- name: a closed ticket is still a ticket
  sql: |
    CREATE TABLE tickets (id INTEGER PRIMARY KEY, status TEXT);
    INSERT INTO tickets VALUES (1,'open'),(2,'closed'),(3,'closed'),(4,'rejected');
  asks: {how many tickets: [4]}
- name: a balance that runs on debits and credits, several on one day
  sql: |
    CREATE TABLE transactions (id INTEGER PRIMARY KEY, day DATE, memo TEXT, debit NUMERIC, credit NUMERIC, balance NUMERIC);
    INSERT INTO transactions VALUES (1,'2026-09-01','Pay',NULL,100,100),(2,'2026-09-01','Rent',30,NULL,70),
      (3,'2026-10-03','Pay',NULL,50,120),(4,'2026-10-03','Rent',35,NULL,85);
  asks: {balance: [85], balance in September: [70], balance by memo: []}
- name: what each invoice still owes adds up
  sql: |
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, day DATE, amount NUMERIC, balance NUMERIC);
    INSERT INTO invoices VALUES (1,'2026-09-01',50,0),(2,'2026-09-02',70,70),(3,'2026-10-03',20,5);
  asks: {total balance: [75], balance in October: [], revenue: [140]}
- name: a copy of every order in each partition
  sql: |
    CREATE TABLE orders (order_id INTEGER, amount NUMERIC, ordered_at DATE, dt TEXT);
    INSERT INTO orders VALUES (1,10,'2026-10-01','20261001'),(1,12,'2026-10-01','20261002'),(2,20,'2026-10-02','20261002');
  asks: {order amount: [], how many orders: []}
  answers: {orders_versions: C}
  afterwards: {order amount: [32], how many orders: [2]}
- name: editions of a budget
  sql: |
    CREATE TABLE budget (version INTEGER, dept TEXT, amount NUMERIC);
    INSERT INTO budget VALUES (1,'A',100),(1,'B',200),(2,'A',110),(2,'B',230);
  asks: {budget amount: [300, 340]}
- name: a version that only counts edits
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, version INTEGER, day DATE, amount NUMERIC);
    INSERT INTO payments VALUES (1,1,'2026-10-01',5),(2,2,'2026-10-02',7);
  asks: {total amount: [12]}
- name: a year and a month in two columns
  sql: |
    CREATE TABLE results (year INTEGER, month TEXT, revenue NUMERIC, headcount INTEGER);
    INSERT INTO results VALUES (2025,'Oct',5,3),(2026,'Sep',10,4),(2026,'Oct',20,6);
  asks: {revenue in October: [20], revenue in 2026: [30], headcount: [6], revenue on 2026-10-01: []}
- name: quotes among invoices
  sql: |
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, amount NUMERIC, is_quote BOOLEAN);
    INSERT INTO invoices VALUES (1,100,0),(2,900,1),(3,20,0);
  asks: {invoice amount: [120, 900]}
- name: a region that is all the others
  sql: |
    CREATE TABLE summary (region TEXT, product TEXT, revenue NUMERIC);
    INSERT INTO summary VALUES ('East','Pot',11),('West','Pot',23),('ALL','Pot',34),('East','Cup',5),('West','Cup',2),('ALL','Cup',7);
  asks: {total revenue: [41], revenue of Pot: [34]}
- name: a quarter among its months
  sql: |
    CREATE TABLE summary (span TEXT, revenue NUMERIC);
    INSERT INTO summary VALUES ('Jan 2026',11),('Feb 2026',20),('Mar 2026',30),('Q1 2026',61),('Apr 2026',7);
  asks: {total revenue: [68]}
- name: accounts that include those under their code
  sql: |
    CREATE TABLE costs (account TEXT, amount NUMERIC);
    INSERT INTO costs VALUES ('61',30),('6101',10),('6102',20),('62',7),('6201',7);
  asks: {total amount: [7, 10, 20, 30]}
- name: the world among some of its parts
  sql: |
    CREATE TABLE trade (area TEXT, amount NUMERIC);
    INSERT INTO trade VALUES ('Peru',3),('Europe',40),('Spain',9),('World',120);
  asks: {total amount: [3, 9, 40, 120]}
- name: the blanks of a ROLLUP
  sql: |
    CREATE TABLE summary (region TEXT, product TEXT, revenue NUMERIC);
    INSERT INTO summary VALUES ('East','Pot',11),('East','Cup',5),('East',NULL,16),('West','Pot',23),('West',NULL,23),(NULL,NULL,39);
  asks: {total revenue: [11, 16, 23, 39]}
- name: labels that only sound like totals, and codes that only begin alike
  sql: |
    CREATE TABLE summary (kind TEXT, code TEXT, revenue NUMERIC);
    INSERT INTO summary VALUES ('company','A1',500),('company','A10',300),('person','A11',20),('school','B',9);
  asks: {total revenue: [829]}
- name: old orders that were moved to another table
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, amount NUMERIC);
    CREATE TABLE orders_archive (id INTEGER PRIMARY KEY, day DATE, amount NUMERIC);
    INSERT INTO orders VALUES (2,'2026-10-01',60);
    INSERT INTO orders_archive VALUES (1,'2025-10-01',7);
  asks: {how many orders in 2025: []}
- name: a project's budget on each of its payments
  sql: |
    CREATE TABLE receipts (project_name TEXT, project_budget NUMERIC, day DATE, amount NUMERIC);
    INSERT INTO receipts VALUES ('Dam',900,'2026-09-01',30),('Dam',900,'2026-10-01',40),('Pier',500,'2026-10-05',25);
  asks: {project budget: [], receipt amount: [95]}
  answers: {receipts_project_budget_repeated: C}
  afterwards: {project budget: [1400]}
- name: a status that is no known word
  sql: |
    CREATE TABLE pay_orders (id INTEGER PRIMARY KEY, trade_state TEXT, amount NUMERIC);
    INSERT INTO pay_orders VALUES (1,'SUCCESS',19.5),(2,'SUCCESS',90),(3,'NOTPAY',50);
  asks: {total amount: [50, 109.5]}
  answers: {pay_orders_trade_state: B}
  afterwards: {pay order amount: [109.5]}
- name: statuses that all count, and a state that is a place
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT, state TEXT, amount NUMERIC);
    INSERT INTO orders VALUES (1,'Shipped','Ohio',19.5),(2,'In Progress','Utah',90),(3,'Delivered','Ohio',50);
  asks: {total amount: [159.5]}
- name: rows that are not valid, and rows of a test
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, amount NUMERIC, is_valid INTEGER);
    CREATE TABLE tips (id INTEGER PRIMARY KEY, tip NUMERIC, env TEXT);
    INSERT INTO orders VALUES (1,60,1),(2,700,0),(3,41,1);
    INSERT INTO tips VALUES (1,6,'live'),(2,70,'test'),(3,5,'live');
  asks: {order amount: [101, 700], total tip: [11, 70]}
- name: posts that are not all posts
  sql: |
    CREATE TABLE cms_posts (id INTEGER PRIMARY KEY, post_type TEXT);
    INSERT INTO cms_posts VALUES (1,'post'),(2,'revision'),(3,'post');
  asks: {cms post count: [1, 2]}
- name: employees who have left
  sql: |
    CREATE TABLE employees (id INTEGER PRIMARY KEY, hire_date DATE, termination_date DATE);
    INSERT INTO employees VALUES (1,'2024-01-05',NULL),(2,'2024-03-01','2026-05-31'),(3,'2026-10-08',NULL);
  asks: {how many employees: [1, 2]}
  answers: {employees_termination_date: A}
  afterwards: {employee count: [2], employee count in 2024: []}
- name: a status that agrees with the leaving date
  sql: |
    CREATE TABLE 员工 (id INTEGER PRIMARY KEY, 入职日期 DATE, 离职日期 DATE, 在职状态 TEXT);
    INSERT INTO 员工 VALUES (1,'2024-01-05',NULL,'在职'),(2,'2024-03-01','2026-05-31','离职'),(3,'2026-10-08',NULL,'在职');
  asks: {在职员工有多少人: [2], 员工数: [1, 2], 2024年在职员工有多少人: []}
- name: a status that disagrees with the leaving date
  sql: |
    CREATE TABLE 员工 (id INTEGER PRIMARY KEY, 入职日期 DATE, 离职日期 DATE, 在职状态 TEXT);
    INSERT INTO 员工 VALUES (1,'2024-01-05',NULL,'在职'),(2,'2024-03-01','2026-05-31','离职'),(3,'2025-10-08','2026-01-31','在职');
  asks: {在职员工有多少人: [1]}
- name: receipts that need approval, with a date that only its comment explains
  sql: |
    CREATE TABLE receivables ( -- 回款表
      id INTEGER PRIMARY KEY,
      check_status INTEGER, -- 0待审核、1审核中、2审核通过、3审核未通过 4:已撤回
      return_time DATE, -- 回款日期
      create_time DATETIME, -- 创建时间
      money NUMERIC -- 回款金额
    );
    INSERT INTO receivables VALUES (1,2,'2026-10-30','2026-11-02 09:00:00',4),(2,2,'2026-09-30','2026-10-02 09:00:00',10),
      (3,3,'2026-10-05','2026-10-05 09:00:00',200),(4,4,'2026-10-06','2026-10-06 09:00:00',3000),(5,1,'2026-10-07','2026-10-07 09:00:00',50);
  asks: {上个月回款金额: [4, 50, 200, 3000]}
  answers: {receivables_check_status: B}
  afterwards: {上个月回款金额: [4], 回款平均金额: [7]}
- name: a deal goes by the day that it was entered, or by the day that it closes
  sql: |
    CREATE TABLE opportunities (id INTEGER PRIMARY KEY, expected_close_date DATE, created_at DATETIME, amount NUMERIC);
    INSERT INTO opportunities VALUES (1,'2026-10-20','2026-09-02 09:00:00',4),(2,'2026-11-10','2026-10-02 09:00:00',70);
  asks: {total amount: [74], amount in October: []}
  answers: {opportunities_time: A}
  afterwards: {amount in October: [4]}
- name: amounts in cents are no account codes
  sql: |
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, total_amount_cents INTEGER, taxes_amount_cents INTEGER, attempts INTEGER);
    INSERT INTO invoices VALUES (1,100,10,2),(2,1000,100,1),(3,1001,101,1),(4,499,49,1);
  asks: {total amount: [26]}
- name: a date of creation beside later ones, and a key in short
  sql: |
    CREATE TABLE department (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE ticket (id INTEGER PRIMARY KEY, dept_id INTEGER, closed DATETIME, lastmessage DATETIME, created DATETIME);
    INSERT INTO department VALUES (1,'Support'),(2,'Billing');
    INSERT INTO ticket VALUES (1,1,'2026-10-03 09:00:00','2026-10-02 09:00:00','2026-09-28 09:00:00'),
      (2,1,'2026-11-03 09:00:00','2026-11-02 09:00:00','2026-10-28 09:00:00'),(3,2,NULL,'2026-11-04 09:00:00','2026-10-29 09:00:00');
  asks: {how many tickets in October: [2], how many tickets in Billing: [1]}
- name: a discount that is sometimes a percentage
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, discount NUMERIC, discount_type TEXT, amount NUMERIC);
    INSERT INTO orders VALUES (1,10,'percent',90),(2,150,'fixed',850),(3,5,'percent',190);
  asks: {total discount: [15, 150], total amount: [1130]}
- name: a region at each end of a shipment, and one further off
  sql: |
    CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT, region TEXT);
    CREATE TABLE drivers (id INTEGER PRIMARY KEY, depot_id INTEGER REFERENCES depots);
    CREATE TABLE shipments (id INTEGER PRIMARY KEY, origin_id INTEGER REFERENCES depots, destination_id INTEGER REFERENCES depots,
      driver_id INTEGER REFERENCES drivers, revenue NUMERIC);
    INSERT INTO depots VALUES (1,'Leeds','Pennines'),(2,'Dover','Kent');
    INSERT INTO drivers VALUES (1,1),(2,2);
    INSERT INTO shipments VALUES (1,1,2,2,10),(2,2,1,2,25),(3,1,2,1,700);
  asks: {revenue by region: [], revenue in Leeds: [], revenue by origin: [25, 710, 735]}
- name: names that are run together, and a deletion time that is empty text
  sql: |
    CREATE TABLE CASHBOOK_V2 (TRANSID INTEGER PRIMARY KEY, TRANSAMOUNT NUMERIC, TRANSDATE TEXT, DELETEDTIME TEXT);
    INSERT INTO CASHBOOK_V2 VALUES (1,60,'2026-10-01',''),(2,700,'2026-10-02','2026-10-09T08:00:00'),(3,41,'2026-10-05','');
  asks: {how many transactions in October: [2], total amount: [101]}
- name: two dates that fall on the same day, and two that do not
  sql: |
    CREATE TABLE visits (id INTEGER PRIMARY KEY, create_time DATETIME, oper_time DATETIME);
    CREATE TABLE repairs (id INTEGER PRIMARY KEY, create_time DATETIME, oper_time DATETIME);
    INSERT INTO visits VALUES (1,'2026-09-30 10:01:00','2026-09-30 10:00:00'),(2,'2026-10-02 09:31:00','2026-10-02 09:30:00');
    INSERT INTO repairs VALUES (1,'2026-10-01 10:01:00','2026-09-30 10:00:00'),(2,'2026-10-02 09:31:00','2026-10-02 09:30:00');
  asks: {how many visits in October: [1], how many repairs in October: []}
- name: when a row was created, beside when something else was
  sql: |
    CREATE TABLE chats (id INTEGER PRIMARY KEY, first_reply_created_at DATETIME, created_at DATETIME);
    CREATE TABLE leads (id INTEGER PRIMARY KEY, source_created_at DATETIME, created_at DATETIME);
    INSERT INTO chats VALUES (1,'2026-10-01 10:01:00','2026-09-30 10:00:00'),(2,'2026-10-02 09:31:00','2026-10-02 09:30:00');
    INSERT INTO leads SELECT id, created_at, first_reply_created_at FROM chats;
  asks: {how many chats in October: [1], how many leads in October: []}
- name: an invoice's amounts in a table of their own
  sql: |
    CREATE TABLE invoices (invoice_id INTEGER PRIMARY KEY, invoice_date DATE);
    CREATE TABLE invoice_amounts (invoice_amount_id INTEGER PRIMARY KEY, invoice_id INTEGER, invoice_total NUMERIC);
    INSERT INTO invoices VALUES (1,'2026-09-01'),(2,'2026-10-02'),(3,'2026-10-05');
    INSERT INTO invoice_amounts VALUES (1,1,700),(2,2,60),(3,3,40);
  asks: {sales in October: [100], average invoice amount in October: [50]}
- name: a duration in seconds
  sql: |
    CREATE TABLE timesheets (id INTEGER PRIMARY KEY, start_time DATETIME, end_time DATETIME, duration INTEGER);
    INSERT INTO timesheets VALUES (1,'2026-10-01 09:00:00','2026-10-01 10:30:00',5400),(2,'2026-10-02 09:00:00','2026-10-02 11:00:00',7200),
      (3,'2026-10-03 09:00:00',NULL,0);
  asks: {total hours in October: [3.5]}
- name: sales and purchases among the documents of one table
  sql: |
    CREATE TABLE documents (id INTEGER PRIMARY KEY, day DATE, type TEXT, sub_type TEXT, amount NUMERIC);
    INSERT INTO documents VALUES (1,'2026-10-01','out','sale',60),(2,'2026-10-02','out','sale',41),(3,'2026-10-03','in','purchase',-700),
      (4,'2026-10-04','in','sale return',-9),(5,'2026-10-05','in','purchase',-30);
  asks: {revenue in October: [101], purchase amount in October: [730]}
- name: a name and a value on each row
  sql: |
    CREATE TABLE timings (id INTEGER PRIMARY KEY, name TEXT, value NUMERIC);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
    INSERT INTO timings SELECT i, CASE i % 2 WHEN 0 THEN 'reply' ELSE 'fix' END, 1 + i % 2 FROM n;
  asks: {timing value: [15, 30]}
- name: the answers to a survey that was deleted later
  sql: |
    CREATE TABLE users (id INTEGER PRIMARY KEY);
    CREATE TABLE surveys (id INTEGER PRIMARY KEY, name TEXT, deleted INTEGER);
    CREATE TABLE survey_answers (id INTEGER PRIMARY KEY, survey_id INTEGER, created_by INTEGER, created_at DATE);
    INSERT INTO users VALUES (1),(2);
    INSERT INTO surveys VALUES (1,'Spring',1),(2,'Autumn',0);
    INSERT INTO survey_answers VALUES (1,1,1,'2026-10-01'),(2,1,2,'2026-10-02'),(3,2,1,'2026-10-03');
  asks: {how many survey answers in October: [3], how many surveys: [1]}
- name: a whole that only its figures give away
  sql: |
    CREATE TABLE regional_sales (month DATE, region TEXT, revenue NUMERIC);
    INSERT INTO regional_sales VALUES ('2026-01-01','North',100),('2026-01-01','South',210),('2026-01-01','England',310),('2026-02-01','North',110),('2026-02-01','South',220),('2026-02-01','England',330);
  asks: {revenue in January: [100, 210, 310]}
- name: a total on each line, under a key that is not named as one
  sql: |
    CREATE TABLE purchases (po INTEGER, part TEXT, line_total NUMERIC, grand_total NUMERIC);
    INSERT INTO purchases VALUES (1,'Pot',60,100),(1,'Cup',40,100),(2,'Cup',50,120),(2,'Tray',70,120),(3,'Pot',90,90);
  asks: {grand total: [], line total: [310]}
- name: currencies by their signs and names
  sql: |
    CREATE TABLE fees (id INTEGER PRIMARY KEY, paid_in TEXT, amount NUMERIC);
    CREATE TABLE bills (id INTEGER PRIMARY KEY, unit TEXT, amount NUMERIC);
    INSERT INTO fees VALUES (1,'US Dollar',100),(2,'€',90);
    INSERT INTO bills VALUES (1,'万元',500),(2,'亿元',2);
  asks: {fee amount: [90, 100], bill amount: [2, 500]}
- name: sides by a letter, a flag or a kind of refund
  sql: |
    CREATE TABLE postings (id INTEGER PRIMARY KEY, flag TEXT, amount NUMERIC);
    CREATE TABLE costs (id INTEGER PRIMARY KEY, is_budget INTEGER, amount NUMERIC);
    CREATE TABLE fees (id INTEGER PRIMARY KEY, kind TEXT, amount NUMERIC);
    INSERT INTO postings VALUES (1,'D',30),(2,'C',500);
    INSERT INTO costs VALUES (1,0,100),(2,1,150);
    INSERT INTO fees VALUES (1,'Tuition',70),(2,'Refund',20);
  asks: {posting amount: [30, 500], cost amount: [100, 150], fee amount: [20, 70]}
- name: an amount beside its conversion, and a count that is kept
  sql: |
    CREATE TABLE customers (id INTEGER PRIMARY KEY, company TEXT, total_invoices INTEGER);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, ccy TEXT, amount NUMERIC, amount_usd NUMERIC);
    INSERT INTO customers VALUES (1,'Acme Ltd',9);
    INSERT INTO invoices VALUES (1,1,'USD',100.5,100.5),(2,1,'JPY',15000,101);
  asks: {invoice amount: [100.5, 15000], amount usd: [201.5], number of invoices: [2]}
- name: a calendar dates facts that have only a load time
  sql: |
    CREATE TABLE dim_date (date_sk INTEGER PRIMARY KEY, full_date DATE);
    CREATE TABLE fact_sales (id INTEGER PRIMARY KEY, date_sk INTEGER REFERENCES dim_date, etl_ts TIMESTAMP, sales_amount NUMERIC);
    INSERT INTO dim_date VALUES (1,'2026-09-15'),(2,'2026-10-01');
    INSERT INTO fact_sales VALUES (1,1,'2026-10-02 03:00:00',500),(2,2,'2026-10-02 03:00:00',200);
  asks: {sales amount in October: [200]}
- name: orders that are numbered in a column called name
  sql: |
    CREATE TABLE orders_export (name TEXT, created_at TIMESTAMP, lineitem_name TEXT, lineitem_quantity INTEGER);
    INSERT INTO orders_export VALUES ('#1001','2026-10-01 10:00:00','Pot',1),('#1001','2026-10-01 10:00:00','Cup',2),('#1002','2026-10-03 10:00:00','Pot',1);
  asks: {how many orders: [2], lineitem quantity: [4]}
- name: the lines of a cancelled order that has no date
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT);
    CREATE TABLE order_items (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, amount NUMERIC);
    INSERT INTO orders VALUES (1,'paid'),(2,'cancelled');
    INSERT INTO order_items VALUES (1,1,62),(2,1,40),(3,2,700);
  asks: {order item amount: [102, 700]}
- name: columns that differ only in their brackets
  sql: |
    CREATE TABLE report (month DATE, "Revenue (Actual)" NUMERIC, "Revenue (Budget)" NUMERIC);
    INSERT INTO report VALUES ('2026-01-01',100,150),('2026-02-01',200,250);
  asks: {actual revenue: [300], budget revenue: [400]}
- name: flags, charges and labels in an old application's spelling
  sql: |
    CREATE TABLE tickets (id INTEGER PRIMARY KEY, isoverdue INTEGER);
    CREATE TABLE fines (id INTEGER PRIMARY KEY, debet INTEGER);
    CREATE TABLE mst_member_type (member_type_id INTEGER PRIMARY KEY, member_type_name TEXT);
    CREATE TABLE member (member_id INTEGER PRIMARY KEY, member_type_id INTEGER REFERENCES mst_member_type);
    INSERT INTO tickets VALUES (1,1),(2,0),(3,0);
    INSERT INTO fines VALUES (1,3),(2,5);
    INSERT INTO mst_member_type VALUES (1,'Student'),(2,'Teacher');
    INSERT INTO member VALUES (1,1),(2,2),(3,1);
  asks: {how many tickets are overdue: [1], total fines: [], how many fines: [2], member count by member type: [1, 2, 3]}
- name: the start of a name is not another amount
  sql: |
    CREATE TABLE 商机 (id INTEGER PRIMARY KEY, 商机金额 NUMERIC, 整单折扣 NUMERIC);
    CREATE TABLE 合同 (id INTEGER PRIMARY KEY, 整单折扣 NUMERIC);
    INSERT INTO 商机 VALUES (1,100,1.5),(2,300,2.5);
    INSERT INTO 合同 VALUES (1,4.5),(2,5.5);
  asks: {商机平均金额是多少: [200]}
- name: flags that nothing explains, on the row, on its order and on its customer
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, dr INTEGER, is_gift BOOLEAN);
    CREATE TABLE order_items (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, amount NUMERIC);
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, is_house BOOLEAN, is_vip BOOLEAN);
    CREATE TABLE payments (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, paid_at DATE, amount NUMERIC);
    INSERT INTO orders VALUES (1,'2026-10-01',0,1),(2,'2026-10-02',1,0),(3,'2026-10-03',0,0);
    INSERT INTO order_items VALUES (1,1,10),(2,2,700),(3,3,35);
    INSERT INTO customers VALUES (1,'Acme',0,1),(2,'Own',1,0),(3,'Beta',0,0);
    INSERT INTO payments VALUES (1,1,'2026-10-01',5),(2,2,'2026-10-02',90),(3,3,'2026-10-03',7);
  asks: {order item amount: [45, 700], how many orders: [1, 2], payment amount: [12, 90], how many customers: [1, 2]}
  answers: {orders_dr: A, customers_is_house: A}
  afterwards: {order item amount: [45], how many orders: [2], payment amount: [12]}
- name: a flag that is first set after the first rows, and then another
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, amount NUMERIC, rvsd INTEGER);
    CREATE TABLE refunds (id INTEGER PRIMARY KEY, amount NUMERIC, zf INTEGER);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<2001) INSERT INTO payments SELECT i,1+i%2,i=2001 FROM n;
    INSERT INTO refunds VALUES (1,5,0),(2,7,0);
  asks: {payment amount: [2, 3000], refund amount: [12]}
  then: INSERT INTO refunds VALUES (3,90,1);
  afterwards: {refund amount: [12, 90]}
- name: kinds that split an amount, and no count
  sql: |
    CREATE TABLE wallet_logs (id INTEGER PRIMARY KEY, created_at DATE, action TEXT, amount NUMERIC);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, issued_on DATE, doc_type TEXT, amount NUMERIC);
    CREATE TABLE expenses (id INTEGER PRIMARY KEY, day DATE, type TEXT, amount NUMERIC);
    INSERT INTO wallet_logs VALUES (1,'2026-10-01','topup',100),(2,'2026-10-02','consume',30);
    INSERT INTO invoices VALUES (1,'2026-10-01','RE',100),(2,'2026-10-02','GS',50),(3,'2026-10-03','RE',70);
    INSERT INTO expenses VALUES (1,'2026-10-01','rent',900),(2,'2026-10-02','coffee',4);
  asks: {wallet log amount: [30, 100], invoice amount: [50, 170], how many invoices: [3], expense amount: [904]}
- name: the same lines again, in a second book and on a second date
  sql: |
    CREATE TABLE depreciation (asset_id INTEGER, period DATE, book TEXT, expense NUMERIC);
    CREATE TABLE forecasts (run_date DATE, month DATE, amount NUMERIC);
    INSERT INTO depreciation VALUES (1,'2026-09-01','IFRS',100),(1,'2026-09-01','Local',110),(2,'2026-09-01','IFRS',50),(2,'2026-09-01','Local',55);
    INSERT INTO forecasts VALUES ('2026-08-01','2026-10-01',100),('2026-08-01','2026-11-01',300),('2026-09-01','2026-10-01',110),('2026-09-01','2026-11-01',320);
  asks: {depreciation expense: [150, 165], forecast amount: []}
  answers: {forecasts_versions: C}
  afterwards: {forecast amount: [430]}
- name: marks on a few rows
  sql: |
    CREATE TABLE commissions (id INTEGER PRIMARY KEY, earned_on DATE, amount NUMERIC, clawed_back_at INTEGER, paid_at DATE);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, issued_on DATE, total NUMERIC, amends_id INTEGER REFERENCES invoices);
    INSERT INTO commissions VALUES (1,'2026-10-01',100,0,NULL),(2,'2026-10-02',900,1792065600,NULL),(3,'2026-10-03',70,0,'2026-10-09');
    INSERT INTO invoices VALUES (1,'2026-10-01',100,NULL),(2,'2026-10-02',110,1),(3,'2026-10-03',40,NULL);
  asks: {commission amount: [170, 900], invoice total: []}
  answers: {commissions_clawed_back_at: A, invoices_amends_id: C}
  afterwards: {commission amount: [170], invoice total: [150]}
- name: copies of a record, by a counter, a span and a retry
  sql: |
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, invoice_no TEXT, rev INTEGER, issued_on DATE, total NUMERIC);
    CREATE TABLE allowances (id INTEGER PRIMARY KEY, team TEXT, budget NUMERIC, since DATE, till DATE);
    CREATE TABLE payments (id INTEGER PRIMARY KEY, ref TEXT, paid_at TIMESTAMP, amount NUMERIC);
    INSERT INTO invoices VALUES (1,'I1',1,'2026-10-01',100),(2,'I1',2,'2026-10-02',120),(3,'I2',1,'2026-10-03',40);
    INSERT INTO allowances VALUES (1,'Ops',100,'2026-01-01','2026-06-30'),(2,'Ops',120,'2026-07-01','9999-12-31'),(3,'IT',300,'2026-01-01','9999-12-31');
    INSERT INTO payments VALUES (1,'c1','2026-10-01 10:00:00',9),(2,'c1','2026-10-01 10:00:07',9),(3,'c2','2026-10-02 11:00:00',4);
  asks: {invoice total: [], total budget: [], payment amount: []}
  answers: {invoices_versions: C, allowances_versions: C, payments_versions: C}
  afterwards: {invoice total: [160], total budget: [420], payment amount: [13]}
- name: whole numbers that stand for decimals
  sql: |
    CREATE TABLE exam_answers (id INTEGER PRIMARY KEY, score INTEGER);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, total NUMERIC);
    CREATE TABLE payments (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, amount INTEGER);
    INSERT INTO exam_answers VALUES (1,850),(2,725),(3,900);
    INSERT INTO orders VALUES (1,12.5),(2,30);
    INSERT INTO payments VALUES (1,1,1250),(2,2,3000);
  asks: {average score: [], payment amount: [], order total: [42.5]}
  answers: {exam_answers_score_unit: A, payments_amount_unit: A}
  afterwards: {average score: [82.5], payment amount: [42.5]}
- name: local money with no currency
  sql: |
    CREATE TABLE stores (id INTEGER PRIMARY KEY, name TEXT, country TEXT);
    CREATE TABLE sales (id INTEGER PRIMARY KEY, store_id INTEGER REFERENCES stores, amount NUMERIC);
    CREATE TABLE bills (id INTEGER PRIMARY KEY, amount NUMERIC, exchange_rate NUMERIC);
    INSERT INTO stores VALUES (1,'Soho','US'),(2,'Ginza','JP');
    INSERT INTO sales VALUES (1,1,25),(2,1,40),(3,2,4200),(4,2,6800);
    INSERT INTO bills VALUES (1,100,1),(2,1000,0.5);
  asks: {sales amount: [65, 11000], bill amount: []}
  answers: {bills_amount_rate: B}
  afterwards: {bill amount: [600]}
- name: a load time under the plainest name, and a price that no total could be
  sql: |
    CREATE TABLE receipts (id INTEGER PRIMARY KEY, date DATE, happened TIMESTAMP, amount NUMERIC);
    CREATE TABLE sales (id INTEGER PRIMARY KEY, sold_on DATE, qty INTEGER, price NUMERIC);
    INSERT INTO receipts VALUES (1,'2026-11-01','2026-09-15 10:00:00',500),(2,'2026-11-01','2026-10-01 11:00:00',200),(3,'2026-11-01','2026-10-09 11:00:00',30);
    INSERT INTO sales VALUES (1,'2026-10-01',3,10),(2,'2026-10-02',1,5);
  asks: {receipt amount in November: [], sales last month: [35]}
- name: a shop's currency, a payment not yet made, and sales that grow by a fixed cost
  sql: |
    CREATE TABLE regions (id INTEGER PRIMARY KEY, name TEXT, ccy TEXT);
    CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, region_id INTEGER REFERENCES regions);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops, amount NUMERIC);
    CREATE TABLE payments (id INTEGER PRIMARY KEY, status TEXT, amount NUMERIC);
    CREATE TABLE results (month DATE, revenue NUMERIC, cost NUMERIC);
    INSERT INTO regions VALUES (1,'West','USD'),(2,'East','JPY');
    INSERT INTO shops VALUES (1,'Soho',1),(2,'Ginza',2);
    INSERT INTO orders VALUES (1,1,25),(2,2,4200);
    INSERT INTO payments VALUES (1,'paid',60),(2,'unpaid',700);
    INSERT INTO results VALUES ('2026-05-01',100,50),('2026-06-01',150,50),('2026-07-01',200,50),('2026-08-01',250,50),('2026-09-01',300,50);
  asks: {order amount: [25, 4200], payment amount: [60, 700], revenue: [1000]}
- name: a figure that is called what its rows are
  sql: |
    CREATE TABLE fares (id INTEGER PRIMARY KEY, travelled_on DATE, fare_pence INTEGER);
    CREATE TABLE tolls (id INTEGER PRIMARY KEY, paid_on DATE, amount NUMERIC);
    INSERT INTO fares VALUES (1,'2026-10-01',250),(2,'2026-10-02',150),(3,'2026-10-03',300);
    INSERT INTO tolls VALUES (1,'2026-10-01',12.5),(2,'2026-10-09',34);
  asks: {total fares: [7], how many fares: [3], total tolls: [2, 46.5], how many tolls: [2]}
- name: a number of things is no amount, and a volume no number of rows
  sql: |
    CREATE TABLE crm_contract ( -- 销售合同
      id INTEGER PRIMARY KEY,
      sign_date DATE, -- 签订日期
      amount NUMERIC -- 合同金额
    );
    CREATE TABLE 发货记录 (发货日期 DATE, 件数 INTEGER);
    INSERT INTO crm_contract VALUES (1,'2026-10-01',1200),(2,'2026-10-09',3400),(3,'2026-09-03',560);
    INSERT INTO 发货记录 VALUES ('2026-10-01',12),('2026-10-09',34);
  asks: {今年有多少合同: [3], 合同有多少: [3], 合同金额是多少: [5160], 发货量: [46], 发货数量: [46], 发货次数: [2]}
- name: a plural counts, a priority groups, and any other number is asked about
  sql: |
    CREATE TABLE shipments (id INTEGER PRIMARY KEY, shipped_on DATE, priority INTEGER, pallets INTEGER, payload INTEGER);
    INSERT INTO shipments VALUES (1,'2026-09-09',1,4,1840),(2,'2026-10-01',2,9,2610),(3,'2026-10-15',1,2,975);
  asks: {total pallets: [15], total priority: [], shipments by priority: [1, 2, 3], total payload: []}
  answers: {shipments_payload_adds_up: A}
  afterwards: {total payload: [5425]}
- name: statuses with the application's prefix
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, created_at DATE, status TEXT);
    INSERT INTO orders VALUES (1,'2026-10-01','wc-completed'),(2,'2026-10-02','wc-failed'),(3,'2026-10-04','wc-completed');
  asks: {how many completed orders: [2]}
- name: a share of a table's rows is not that of their amount
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, paid_on DATE, amount REAL, status TEXT);
    INSERT INTO payments VALUES (1,'2026-10-01',10.5,'paid'),(2,'2026-10-02',20,'paid'),(3,'2026-10-04',100,'failed');
  asks: {what percentage of payments failed: [0.3333333333333333, 1, 3]}
- name: an opening balance is the first, by its name or because it is the closing balance before
  sql: |
    CREATE TABLE stocks (day DATE, item TEXT, opening_stock INTEGER, stock_bf INTEGER, closing_stock INTEGER);
    INSERT INTO stocks VALUES ('2026-10-01','box',100,100,120),('2026-10-02','box',120,120,75),('2026-10-03','box',75,75,145);
  asks: {opening stock in October: [100], stock bf in October: [100], closing stock in October: [145]}
- name: plans that repeat their lines for each value of a column
  sql: |
    CREATE TABLE outlook (month DATE, path TEXT, revenue NUMERIC);
    INSERT INTO outlook VALUES ('2027-01-01','Slow',60),('2027-01-01','Brisk',100),('2027-02-01','Slow',70),('2027-02-01','Brisk',130);
  asks: {revenue: [130, 230]}
- name: one value is a target, so the other is no part of a sum
  sql: |
    CREATE TABLE results (month DATE, category TEXT, revenue NUMERIC);
    INSERT INTO results VALUES ('2026-01-01','Target',60),('2026-01-01','Achieved',100),('2026-02-01','Target',70),('2026-02-01','Achieved',65);
  asks: {revenue: [130, 165]}
- name: the enrolments of a removed course go with it
  sql: |
    CREATE TABLE courses (id INTEGER PRIMARY KEY, name TEXT, is_removed INTEGER);
    CREATE TABLE enrolments (id INTEGER PRIMARY KEY, course_id INTEGER REFERENCES courses, enrolled_on DATE, fee NUMERIC);
    INSERT INTO courses VALUES (1,'Pottery',0),(2,'Welding',1);
    INSERT INTO enrolments VALUES (1,1,'2026-09-01',140),(2,2,'2026-09-02',900);
  asks: {total fee: [140], how many courses: [1]}
- name: money on dated events adds up, and a rent that is only agreed does not
  sql: |
    CREATE TABLE loans (id INTEGER PRIMARY KEY, borrowed_on DATE, fine NUMERIC);
    CREATE TABLE reviews (id INTEGER PRIMARY KEY, reviewed_on DATE, flat_id INTEGER, rent NUMERIC);
    INSERT INTO loans VALUES (1,'2026-09-03',0),(2,'2026-10-04',1.5),(3,'2026-10-11',4);
    INSERT INTO reviews VALUES (1,'2025-01-05',1,300),(2,'2025-02-07',2,2000),(3,'2026-01-09',1,320),(4,'2026-02-02',2,2150);
  asks: {total fines: [5.5], total rent: []}
- name: credit memos that are negative already need no split
  sql: |
    CREATE TABLE sales (id INTEGER PRIMARY KEY, date DATE, type TEXT, amount NUMERIC);
    INSERT INTO sales VALUES (1,'2026-10-01','Invoice',500),(2,'2026-10-02','Sales Receipt',80),(3,'2026-10-03','Credit Memo',-30),(4,'2026-10-04','Invoice',200);
  asks: {total amount: [750]}
  then: INSERT INTO sales VALUES (5,'2026-10-05','Credit Memo',7);
  afterwards: {total amount: [-23, 80, 700]}
- name: two scenarios far apart, and two production lines that are alike
  sql: |
    CREATE TABLE costs (month DATE, basis TEXT, amount NUMERIC);
    CREATE TABLE takings (day DATE, till TEXT, amount NUMERIC);
    INSERT INTO costs VALUES ('2026-01-01','Ist',40),('2026-01-01','Soll',150),('2026-02-01','Ist',55),('2026-02-01','Soll',250);
    INSERT INTO takings VALUES ('2026-10-01','Quay',400),('2026-10-01','Depot',390),('2026-10-02','Quay',520),('2026-10-02','Depot',470),('2026-10-03','Quay',380),('2026-10-03','Depot',410);
  asks: {cost amount: [95, 400], taking amount: [2570]}
- name: marks on rows that are only counted
  sql: |
    CREATE TABLE listings (id INTEGER PRIMARY KEY, created_at TIMESTAMP, zapped_at TIMESTAMP);
    CREATE TABLE comments (id INTEGER PRIMARY KEY, tombstoned BOOLEAN, is_pinned BOOLEAN);
    INSERT INTO listings VALUES (1,'2026-09-01 10:00:00',NULL),(2,'2026-09-05 11:00:00','2026-09-06 10:30:00'),(3,'2026-10-07 10:00:00',NULL);
    INSERT INTO comments VALUES (1,0,1),(2,0,0),(3,1,0),(4,0,0);
  asks: {how many listings: [1, 2], how many comments: [1, 3]}
- name: a period's figure that is filed again
  sql: |
    CREATE TABLE filings (id INTEGER PRIMARY KEY, company TEXT, period_end DATE, filed_on DATE, revenue NUMERIC);
    INSERT INTO filings VALUES (1,'Acme','2026-03-31','2026-04-20',100),(2,'Acme','2026-06-30','2026-07-21',140),(3,'Acme','2026-03-31','2026-08-15',92),(4,'Bolt','2026-03-31','2026-04-25',300),(5,'Bolt','2026-06-30','2026-07-28',330);
  asks: {total revenue: []}
  answers: {filings_versions: C}
  afterwards: {total revenue: [862]}
- name: serial numbers are no amounts, and rows that are entered together take their parent's date
  sql: |
    CREATE TABLE visits (id INTEGER PRIMARY KEY, visit_date DATE);
    CREATE TABLE treatments (id INTEGER PRIMARY KEY, visit_id INTEGER REFERENCES visits, vouchers INTEGER, fee NUMERIC, created_at TIMESTAMP);
    INSERT INTO visits VALUES (1,'2026-09-29'),(2,'2026-10-03'),(3,'2026-10-30');
    INSERT INTO treatments VALUES (1,1,501,500,'2026-10-02 09:00:00'),(2,1,502,70,'2026-10-02 09:05:00'),(3,2,503,200,'2026-10-04 09:00:00'),(4,3,505,30,'2026-11-01 09:00:00');
  asks: {total fee in October: [230], total vouchers: []}
- name: keys that lead to other modules, where few tables have a short prefix
  sql: |
    CREATE TABLE catalog_drug (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE staffing_shift_type (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE dispensings (id INTEGER PRIMARY KEY, drug_id INTEGER, type_id INTEGER, amount NUMERIC);
    INSERT INTO catalog_drug VALUES (1,'Aspirin'),(2,'Insulin');
    INSERT INTO staffing_shift_type VALUES (1,'Dawn'),(2,'Dusk');
    INSERT INTO dispensings VALUES (1,1,1,10.5),(2,2,2,20),(3,2,1,100);
  asks: {dispensing amount for Insulin: [20, 100], dispensing amount for Dawn: []}
- name: balances of accounts whose numbers are masked, beside flows of the same shape
  sql: |
    CREATE TABLE eod (day DATE, iban TEXT, balance NUMERIC);
    CREATE TABLE results (month DATE, region TEXT, amount NUMERIC, meals_served INTEGER, amount_owed NUMERIC);
    INSERT INTO eod VALUES ('2026-10-01','DE89370400440532013000',500),('2026-10-01','GB29NWBK60161331926819',120),('2026-10-02','DE89370400440532013000',470),('2026-10-02','GB29NWBK60161331926819',150);
    INSERT INTO results VALUES ('2026-08-01','North',100,21,90),('2026-08-01','South',200,15,30),('2026-09-01','North',110,22,95),('2026-09-01','South',205,14,28);
  asks: {balance: [620], result amount: [615], meals served: [72], amount owed: []}
- name: a flag in plain words describes a row, unless its few rows hold most of the money
  sql: |
    CREATE TABLE consultations (id INTEGER PRIMARY KEY, emergency BOOLEAN, amount NUMERIC);
    CREATE TABLE tolls (id INTEGER PRIMARY KEY, phantom BOOLEAN, amount NUMERIC);
    INSERT INTO consultations VALUES (1,0,45),(2,1,60),(3,0,35);
    INSERT INTO tolls VALUES (1,0,45),(2,1,900),(3,0,35);
  asks: {consultation amount: [140], toll amount: [80, 900]}
- name: actuals beside a scenario with other lines, and the undated rows of a void tab
  sql: |
    CREATE TABLE spend (month DATE, entry_type TEXT, amount NUMERIC);
    CREATE TABLE tabs (id INTEGER PRIMARY KEY, opened_on DATE, is_void BOOLEAN);
    CREATE TABLE drinks (id INTEGER PRIMARY KEY, tab_id INTEGER REFERENCES tabs, amount NUMERIC);
    INSERT INTO spend VALUES ('2026-01-01','Actual',130),('2026-02-01','Actual',220),('2026-03-01','Committed',900);
    INSERT INTO tabs VALUES (1,'2026-10-01',0),(2,'2026-10-02',1);
    INSERT INTO drinks VALUES (1,1,12),(2,2,400),(3,1,8);
  asks: {spend amount: [350, 900], drink amount in October: [20, 400]}
- name: codes that a comment explains, and that are no states
  sql: |
    CREATE TABLE tickets (
      id INTEGER PRIMARY KEY,
      urgency INTEGER, -- 0=Low|1=Normal|2=Urgent
      via INTEGER, -- How it came in. 1: e-mail, 2: chat
      minutes_spent INTEGER
    );
    INSERT INTO tickets VALUES (1,0,1,60),(2,1,2,12),(3,2,2,18),(4,1,1,7);
  asks: {how many tickets: [4], minutes spent: [97]}
- name: a repair has its own dates, so it is not dated by the purchase
  sql: |
    CREATE TABLE assets (id INTEGER PRIMARY KEY, tag TEXT, purchase_date DATE);
    CREATE TABLE asset_repairs (id INTEGER PRIMARY KEY, asset_id INTEGER REFERENCES assets, start_date DATE, completion_date DATE, created_at TIMESTAMP, cost NUMERIC);
    INSERT INTO assets VALUES (1,'A1','2026-01-05'),(2,'A2','2026-09-10');
    INSERT INTO asset_repairs VALUES (1,1,'2026-08-30','2026-09-02','2026-08-29 10:00:00',70),(2,1,'2026-09-05','2026-09-08','2026-09-04 10:00:00',30),(3,2,'2026-10-01','2026-10-03','2026-10-01 09:00:00',500);
  asks: {repair cost in September 2026: [], repair cost: [600]}
- name: the sum of a bank statement is not its spending
  sql: |
    CREATE TABLE bank (id INTEGER PRIMARY KEY, day DATE, payee TEXT, amount NUMERIC);
    INSERT INTO bank VALUES (1,'2026-10-01','Grocer',-40),(2,'2026-10-02','Works',2000),(3,'2026-10-05','Garage',-60);
  asks: {how much did we spend: [100], 一共花了多少钱: [100], income: [2000], total amount: [1900]}
- name: a card statement may have either sign
  sql: |
    CREATE TABLE card (id INTEGER PRIMARY KEY, day DATE, payee TEXT, amount NUMERIC);
    INSERT INTO card VALUES (1,'2026-10-01','Grocer',40),(2,'2026-10-02','Bank',-90),(3,'2026-10-05','Garage',60);
  asks: {how much did we spend: []}
  answers: {card_amount_sign: B}
  afterwards: {how much did we spend: [100]}
- name: the name of a currency picks its rows
  sql: |
    CREATE TABLE payments (id INTEGER PRIMARY KEY, day DATE, currency TEXT, amount NUMERIC);
    INSERT INTO payments VALUES (1,'2026-06-02','USD',23),(2,'2026-06-09','人民币',880),(3,'2026-06-16','USD',19);
  asks: {payment amount in dollars: [42], 人民币的 payment amount: [880]}
- name: a date on the day after another is no span of versions
  sql: |
    CREATE TABLE payouts (id INTEGER PRIMARY KEY, batch_code TEXT, paid_on DATE, cleared_on DATE, amount NUMERIC);
    INSERT INTO payouts VALUES (1,'G-1','2026-06-02','2026-06-03',20),(2,'G-2','2026-06-05','2026-06-06',30),(3,'G-3','2026-06-08','2026-06-09',45),(4,'G-4',NULL,'2026-06-11',5);
  asks: {how many payouts: [4]}
- name: a grand total with no label, above the rows of an export
  sql: |
    CREATE TABLE ad_results (day DATE, campaign TEXT, audience TEXT, spend NUMERIC);
    INSERT INTO ad_results VALUES ('2026-06-01',NULL,NULL,465);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<30) INSERT INTO ad_results SELECT date('2026-06-01','+'||i||' day'),'Campaign '||char(65+i%3),'Group '||char(65+i%4),i FROM n;
  asks: {total spend: [465]}
- name: a verb that can ask for a report is not dropped when it says what was done
  sql: |
    CREATE TABLE tokens (id INTEGER PRIMARY KEY, created_at TIMESTAMP);
    INSERT INTO tokens VALUES (1,'2026-06-02 10:00:00');
  asks: {一共跑了多少token: [], 有多少token: [1]}
- name: a test flag whose words are run together
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, created_at TIMESTAMP, testmode BOOLEAN, total NUMERIC);
    INSERT INTO orders VALUES (1,'2026-06-02 10:00:00',0,70),(2,'2026-06-03 10:00:00',1,9),(3,'2026-06-04 10:00:00',0,30);
  asks: {order total: [100]}
- name: a few small numbers on many rows are a code, and no key to other rows
  sql: |
    CREATE TABLE visits (id INTEGER PRIMARY KEY, day DATE, last_level_closed INTEGER, fee NUMERIC);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<60) INSERT INTO visits SELECT i,date('2026-06-01','+'||i||' day'),NULLIF(i%4,0),i FROM n;
  asks: {how many visits: [60]}
- name: leaving out refunded orders does not leave out their refunds
  sql: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, created_at TIMESTAMP, status TEXT, amount NUMERIC, refund_amount NUMERIC);
    INSERT INTO orders VALUES (1,'2026-06-02 10:00:00','paid',70,0),(2,'2026-06-03 10:00:00','refunded',9,9),(3,'2026-06-04 10:00:00','paid',30,0);
  asks: {order amount: [9, 100]}
  answers: {orders_status: A}
  afterwards: {order amount: [100], refund amount: [0, 9]}
