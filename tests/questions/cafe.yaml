database: sqlite:///cafe.sqlite
default_metric: takings
fiscal_year: {starts: 04-01}

tables:
  districts:
    synonyms: [片区]
    label: name
    columns:
      name:
        values: {河东: [East Bank], 河西: [West Bank], 老城: [Old Town], 港口: [Harbour]}
        groups:
          riverside: {values: [河东, 河西], synonyms: [沿河]}
          inland: {values: [老城, 港口], synonyms: [城区]}
  shops:
    synonyms: [店铺, 分店]
    label: name
    columns:
      state: {synonyms: [州]}
  members:
    synonyms: [会员]
    label: name
    time: joined_at
    columns:
      plan:
        synonyms: [套餐]
        values: {annual_pass: [年卡], student: [学生], guest: [散客]}
      email: {mask: full}
      passport: {hidden: true}
  drinks:
    synonyms: [饮品]
    label: name
    columns:
      family: {synonyms: [系列]}
      size: {synonyms: [杯型]}
  tickets:
    synonyms: [小票]
    time: paid_at
    columns:
      service:
        synonyms: [取餐方式]
        values: {dine_in: [堂食], takeaway: [外带], delivery: [外卖]}
      status:
        values: {settled: [已结账], void: [已作废]}
  ticket_lines: {synonyms: [pour], time: poured_at}
  door_counts: {time: counted_at, require_time_range: true}
  vouchers: {synonyms: [代金券]}

metrics:
  takings:
    sql: SUM(tickets.total)
    where: tickets.status = 'settled'
    synonyms: [营业额, 销售额, sales]
    unit: CNY
  ticket_count:
    sql: COUNT(tickets.id)
    where: tickets.status = 'settled'
    synonyms: [小票数, 单量, number of tickets]
  voids:
    sql: SUM(tickets.total)
    where: tickets.status = 'void'
    synonyms: [作废金额, 流水]
    unit: CNY
  gross_takings: {sql: SUM(tickets.total), synonyms: [流水], unit: CNY}
  cups_sold:
    sql: SUM(ticket_lines.cups)
    time: tickets.paid_at
    synonyms: [销量, 件数, cups]
  number_of_pours: {sql: COUNT(ticket_lines.id)}
  patrons: {sql: COUNT(DISTINCT tickets.member_id), synonyms: [消费人数, visiting members]}
  joiners: {sql: COUNT(members.id), synonyms: [入会人数, signups]}
  footfall: {sql: SUM(door_counts.people), synonyms: [客流]}
  queue_time: {sql: AVG(tickets.queued), synonyms: [排队时长], unit: minutes}
  spend: {formula: takings / ticket_count, synonyms: [单均价, average spend], unit: CNY}
  void_rate: {formula: voids / gross_takings, synonyms: [作废率], unit: percent}

segments:
  big_tickets: {table: tickets, where: total >= 200, synonyms: [大单]}

periods:
  coffee_week: {start: 11-03, end: 11-09, synonyms: [咖啡节]}
  winter_break: {start: 12-24, end: 01-02, synonyms: [跨年档]}
  grand_opening: {start: 2023-04-08, end: 2023-04-16, synonyms: [开业周]}

rules:
  no_staff_drinks: {table: members, where: is_staff = 0, cascade: true, waivable: true, synonyms: [员工饮品]}

roles:
  finance: {words: {流水: gross_takings}}
