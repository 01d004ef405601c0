database: sqlite:///cafe.db
limits: {max_rows: 20}
tables:
  tills:
    time: day
    columns:
      city:
        synonyms: [城市, city]
        values: {杭州: [Hangzhou], 苏州: [Suzhou], 宁波: [Ningbo], 厦门: [Xiamen], 福州: [Fuzhou]}
        groups: {浙江: {values: [杭州, 宁波], synonyms: [Zhejiang]}, 福建: [厦门, 福州]}
      channel:
        synonyms: [渠道, channel]
        values: {dine_in: [堂食, dine-in], delivery: [外卖]}
  shipments: {}
  reviews:
    columns:
      phone: {mask: partial}
  drinks:
    synonyms: [饮品, drink]
    label: name
metrics:
  takings: {sql: SUM(tills.amount), where: tills.void = 0, synonyms: [销售额, sales, revenue], unit: CNY, source: product_confirmed}
  tickets: {sql: SUM(tills.orders), where: tills.void = 0, synonyms: [订单数, number of orders], source: bi_sql}
  returned: {sql: SUM(tills.refunded), where: tills.void = 0, synonyms: [退款金额, refunds], unit: CNY}
  per_ticket: {formula: takings / tickets, synonyms: [客单价, average ticket], unit: CNY}
  return_rate: {formula: returned / takings, synonyms: [退款率, refund rate], unit: percent, owner: Finance}
  cups: {sql: SUM(drinks.cups), synonyms: [杯数, cups]}
  till_count: {sql: COUNT(tills.id), synonyms: [结账次数, till count]}
rules:
  no_pop_ups:
    title: {zh: 不含快闪店, en: No pop-up shops}
    table: tills
    where: pop_up = 0
    waivable: true
