# A made-up shop that sells outdoor gear. Edit this file and ask again: `tieout demo` never overwrites it.
database: sqlite:///demo-shop.sqlite
timezone: Asia/Shanghai
default_metric: gmv

tables:
  regions:
    synonyms: [大区, 区域, region]
    label: name
    columns:
      name:
        values:
          华东: [East China]
          华南: [South China]
          华北: [North China]
          华中: [Central China]
          西南: [Southwest]
          东北: [Northeast]
        groups:
          南方: {values: [华南, 西南], synonyms: [the South]}
          北方: {values: [华北, 东北], synonyms: [the North]}
  customers:
    synonyms: [客户, 用户, customer]
    label: name
    time: joined_at
    columns:
      city: {synonyms: [城市, city]}
      level:
        synonyms: [会员等级, 等级, membership level]
        values: {regular: [普通会员], plus: [高级会员], pro: [专业会员]}
      phone: {synonyms: [手机号], mask: partial}
      password_hash: {hidden: true}
  products:
    synonyms: [商品, 产品, product]
    label: name
    columns:
      category:
        synonyms: [品类, 类目, category]
        values: {露营: [camping], 徒步: [hiking], 服装: [clothing], 骑行: [cycling], 冰雪: [snow sports]}
  orders:
    description: One row for each order. Amounts are in yuan, after discounts.
    synonyms: [订单, order]
    time: placed_at
    columns:
      amount: {synonyms: [订单金额]}
      placed_at: {synonyms: [下单时间]}
      channel:
        synonyms: [渠道, channel]
        values: {online: [线上], store: [门店, 线下], livestream: [直播]}
      status:
        synonyms: [订单状态, 状态, status]
        values: {paid: [已支付], refunded: [已退款], cancelled: [已取消]}
  order_lines:
    description: One row for each product in an order.
    synonyms: [订单明细]
  stock:
    title: {zh: 库存记录}
    description: The units of each product that are on hand at the end of each day.
    time: counted_on
  targets:
    title: {zh: 月度目标}
    description: Each region's sales target for each month, in yuan.
    time: month_start

metrics:
  gmv:
    description: The amount of paid orders. Refunded and cancelled orders do not count.
    sql: SUM(orders.amount)
    where: orders.status = 'paid'
    synonyms: [销售额, 成交额, 营收, sales, revenue]
    unit: CNY
    source: product_confirmed
    target: gmv_target
  order_count:
    sql: COUNT(orders.id)
    where: orders.status = 'paid'
    synonyms: [订单数, 订单量, number of orders]
    source: bi_sql
  buyers:
    sql: COUNT(DISTINCT orders.customer_id)
    where: orders.status = 'paid'
    synonyms: [购买人数, 下单人数, buyers, paying customers]
    source: bi_sql
  units_sold:
    sql: SUM(order_lines.quantity)
    where: orders.status = 'paid'
    time: orders.placed_at
    synonyms: [销量, 件数, units sold, units]
    source: bi_sql
  product_sales:
    description: Sales by order line, which can be split by product.
    sql: SUM(order_lines.amount)
    where: orders.status = 'paid'
    time: orders.placed_at
    synonyms: [商品销售额, product sales]
    unit: CNY
    source: bi_sql
  refunds:
    sql: SUM(orders.amount)
    where: orders.status = 'refunded'
    synonyms: [退款金额, 退款额, refunds]
    unit: CNY
    source: product_confirmed
  new_customers:
    sql: COUNT(customers.id)
    synonyms: [新客数, 新增用户, new customers, signups]
    source: bi_sql
  aov:
    formula: gmv / order_count
    synonyms: [客单价, average order value]
    unit: CNY
    source: product_confirmed
  refund_rate:
    formula: refunds / (gmv + refunds)
    synonyms: [退款率, refund rate]
    unit: percent
    source: naming_semantic
    owner: Finance
  gmv_target:
    sql: SUM(targets.goal)
    finest_grain: month    # a week has no target
    synonyms: [销售目标, sales target]
    unit: CNY
    source: product_confirmed
  inventory:
    sql: SUM(stock.on_hand)
    over_time: last        # a balance: it is read on a period's last day, and never added up over days
    synonyms: [库存, inventory]
    source: product_confirmed
  retention:
    description: Of the customers who joined in a period, the share who bought so many periods later.
    cohort: {of: customers, active: orders, where: orders.status = 'paid'}
    synonyms: [留存率, 留存, retention]
    unit: percent
    source: product_confirmed

segments:
  large_order:
    table: orders
    where: amount >= 2000
    synonyms: [大额订单, 大单, large order]
    source: product_confirmed

periods:
  双11: {start: 11-01, end: 11-11, synonyms: [双十一, Double 11]}
  618大促: {start: 06-01, end: 06-18, synonyms: ["618"]}

rules:
  no_test_accounts:
    title: {zh: 不含测试账号, en: No test accounts}
    synonyms: [测试账号, test accounts]
    table: customers
    where: is_test = 0
    cascade: true        # their orders, and those orders' lines, go too
    waivable: true       # try: tieout ask "上月销售额，包含测试账号"

boards:
  morning:
    title: {zh: 经营晨报, en: Morning board}
    tiles:
      - sales in the last 7 days vs the previous period
      - number of orders in the last 7 days vs the previous period
      - average order value in the last 7 days vs the previous period
      - new customers in the last 7 days vs the previous period
      - {ask: sales by day in the last 30 days, wide: true}
      - sales by region in the last 30 days
      - sales by channel in the last 30 days
      - {ask: top 5 products by product sales in the last 30 days, show: table}
      - {ask: sales against target this month, title: {zh: 销售目标完成情况, en: Sales against target}}
      - refund rate by week in the last 90 days
      - inventory by category
      - {ask: retention by month last quarter, wide: true}

code:
  app: app               # with a model, try: tieout ask "How much of last month's sales was paid in instalments?"

# To try a data fix, take the # off the next line, and run: tieout fix "UPDATE orders SET channel = 'app' WHERE id = 1001"
# writes: {database: "sqlite:///demo-shop.sqlite", tables: [orders, order_lines]}

roles:
  east_sales:
    rows: {orders: "region_id = 1", targets: "region_id = 1"}
    unmask: [customers.phone]
  steward:
    can: [ask, waive, admin, read_code, confirm, propose, approve, watch]
