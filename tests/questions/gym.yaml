database: sqlite:///gym.sqlite
default_metric: fees

tables:
  cities:
    synonyms: [城市]
    label: name
    columns:
      name: {values: {Leeds: [利兹], York: [约克], Bath: [巴斯]}}
  clubs:
    synonyms: [门店, gym]
    label: name
    columns:
      area: {synonyms: [面积]}
  members:
    synonyms: [会员]
    label: name
    time: joined_on
    columns:
      source: {synonyms: [来源], values: {referral: [转介绍], ads: [广告], walk_in: [到店]}}
      age: {synonyms: [年龄]}
      age_band: {sql: "CASE WHEN age < 30 THEN 'young' WHEN age < 60 THEN 'adult' ELSE 'senior' END", synonyms: [年龄段]}
      phone: {mask: partial}
  coaches: {synonyms: [教练], label: name}
  products:
    synonyms: [商品]
    label: name
    columns:
      category: {synonyms: [品类]}
      price: {synonyms: [单价]}
  invoices:
    synonyms: [账单]
    time: issued_on
    columns:
      status: {synonyms: [状态], values: {paid: [已付], overdue: [逾期], refunded: [已退款]}}
      method: {synonyms: [支付方式, payment method], values: {card: [刷卡], cash: [现金]}}
      due_date: {synonyms: [到期日]}
  invoice_lines: {}
  visits: {synonyms: [到访记录], time: visited_at}
  wallets: {time: day}
  goals: {time: month}
  repairs: {time: paid_on}
  leads: {synonyms: [线索], time: created_on, columns: {campaign: {synonyms: [活动]}}}
  contracts:
    synonyms: [合同]
    label: title
    time: close_on
    columns:
      stage: {synonyms: [阶段], values: {open: [洽谈中], won: [已签约], lost: [已丢单]}}
      amount: {synonyms: [合同额]}
  transfers: {synonyms: [转店], time: moved_on}

joins:
  - {on: transfers.from_club = clubs.id, role: {name: old_clubs, synonyms: [转出门店]}}
  - {on: transfers.to_club = clubs.id, role: {name: new_clubs, synonyms: [转入门店]}}

metrics:
  fees:
    sql: SUM(invoices.cents) / 100
    where: invoices.status = 'paid'
    description: Paid invoices, on the day of issue.
    synonyms: [营收, 收入, revenue, sales]
    unit: GBP
    target: fee_quota
  fee_quota: {sql: SUM(goals.fees), finest_grain: month, unit: GBP, synonyms: [营收指标]}
  refunds: {sql: SUM(invoices.cents) / 100, where: invoices.status = 'refunded', synonyms: [退款金额], unit: GBP}
  invoice_count: {sql: COUNT(invoices.id), synonyms: [账单数, number of invoices]}
  average_invoice: {formula: fees / invoice_count, synonyms: [客单价], unit: GBP}
  product_sales: {sql: SUM(invoice_lines.line_total), time: invoices.issued_on, synonyms: [商品销售额], unit: GBP}
  units_sold: {sql: SUM(invoice_lines.quantity), time: invoices.issued_on, synonyms: [销量]}
  signups: {sql: COUNT(members.id), synonyms: [新会员数, new members], target: signup_plan}
  signup_plan: {sql: SUM(goals.joiners), finest_grain: month, synonyms: [拉新指标]}
  visit_count: {sql: COUNT(visits.id), synonyms: [到店人次, number of visits]}
  active_members: {sql: COUNT(DISTINCT visits.member_id), synonyms: [活跃会员数]}
  dau: {sql: COUNT(DISTINCT visits.member_id), window: 1 day, synonyms: [日活]}
  upkeep: {sql: SUM(repairs.cost), synonyms: [维修费用], unit: GBP, target: budget}
  budget: {sql: SUM(goals.repairs), finest_grain: month, synonyms: [预算], unit: GBP}
  mau: {sql: COUNT(DISTINCT visits.member_id), window: 30 days, synonyms: [月活]}
  stored_credit: {sql: SUM(wallets.credit), over_time: last, synonyms: [储值余额], unit: GBP}
  cardholders: {sql: COUNT(DISTINCT wallets.member_id), over_time: last, synonyms: [持卡人数]}
  credit_added: {formula: stored_credit - prior(stored_credit), synonyms: [储值净增], unit: GBP}
  pipeline: {sql: SUM(contracts.amount), where: contracts.stage = 'open', synonyms: [在谈金额], unit: GBP}
  moves: {sql: COUNT(transfers.id), synonyms: [转店数, number of transfers]}
  lead_conversion:
    conversion: {from: leads, to: invoices, by: members, within: 14 days}
    synonyms: [线索转化率, 转化率, conversion rate]
    unit: percent
  retention: {cohort: {of: members, active: visits}, synonyms: [留存率, 留存], unit: percent}

segments:
  big_invoices: {table: invoices, where: cents >= 50000, synonyms: [大额账单], description: Of 500 or more.}

rules:
  no_demo_club: {table: clubs, where: id > 0, cascade: true, synonyms: [样板店]}
