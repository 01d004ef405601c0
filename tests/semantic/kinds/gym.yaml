tables:
  sites: {label: name}
  members: {time: joined_at}
  dues: {time: paid_at}
  debts: {time: month_end}
  stock: {time: counted_on}
  goals: {time: month_start}
  visits: {time: seen_at}
  trials: {time: started_on}
joins:
  - members.site_id = sites.id
  - dues.member_id = members.id
  - debts.member_id = members.id
  - visits.member_id = members.id
  - trials.member_id = members.id
  - stock.site_id = sites.id
  - goals.site_id = sites.id
metrics:
  income: {sql: SUM(dues.amount), where: "dues.state = 'paid'", target: goal}
  goal: {sql: SUM(goals.amount), finest_grain: month}
  owed: {sql: SUM(debts.owed), over_time: last}
  debtors: {sql: COUNT(DISTINCT debts.member_id), over_time: last}
  owed_each: {formula: owed / debtors}
  new_debt: {formula: owed - prior(owed)}
  closing_stock: {sql: SUM(stock.units), over_time: last}
  opening_stock: {sql: SUM(stock.units), over_time: first}
  mean_stock: {sql: SUM(stock.units), over_time: average}
  daily_visitors: {sql: COUNT(DISTINCT visits.member_id), over_time: average}
  weekly_visitors: {sql: COUNT(DISTINCT visits.member_id), window: 7 days}
  recent_visits: {sql: COUNT(visits.id), window: 2 months}
  recent_best: {sql: MAX(dues.amount), window: 3 days}
  income_this_month: {sql: SUM(dues.amount), where: "dues.state = 'paid'", window: month to date}
  income_ever: {sql: SUM(dues.amount), where: "dues.state = 'paid'", window: all}
  mean_weekly_visitors: {sql: COUNT(DISTINCT visits.member_id), window: 7 days, over_time: average}
  mean_recent_income: {sql: SUM(dues.amount), where: "dues.state = 'paid'", window: 2 days, over_time: average}
  first_recent_income: {sql: SUM(dues.amount), where: "dues.state = 'paid'", window: 2 days, over_time: first}
  income_change: {formula: income - prior(income)}
  income_lagged: {formula: "prior(income, '5 days')"}
  visitors_a_year_ago: {formula: "prior(weekly_visitors, '1 year')"}
  signed_up:
    conversion: {from: trials, to: dues, where: "dues.state = 'paid'", by: members, within: 10 days}
  came_back:
    conversion: {from: members, to: visits, by: members, within: 1 month}
  ever_paid:
    conversion: {from: trials, to: dues, by: member_id}
  retention:
    cohort: {of: members, active: visits}
  churn: {formula: 1 - retention}
