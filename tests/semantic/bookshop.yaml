timezone: Europe/Berlin
limits: {max_rows: 5000}
tables:
  towns:
    label: name
    columns:
      name:
        values: {Aue: [奥厄]}
        groups: {Hills: {values: [Aue, Suhl], synonyms: [山区]}}
  members:
    label: name
    time: joined_at
    columns:
      phone: {mask: partial}
      pin: {hidden: true}
  books: {label: title}
  sales:
    time: sold_at
    columns:
      till: {values: {web: [online]}}
  sale_lines: {}
  visits: {time: seen_on, require_time_range: true}
joins:
  - members.town_code = towns.code
  - sales.member_id = members.id
  - {on: sale_lines.sale_id = sales.id, source: data_evidence}
  - sale_lines.book_id = books.id
  - visits.member_id = members.id
metrics:
  takings: {sql: SUM(sales.total), where: sales.state = 'done', synonyms: [net sales, 营业额], source: bi_sql}
  returned: {sql: SUM(total), where: state = 'returned'}
  receipts: {sql: COUNT(*), where: sales.state = 'done'}
  shoppers: {sql: COUNT(DISTINCT sales.member_id), where: sales.state = 'done'}
  typical: {sql: AVG(sales.total)}
  largest: {sql: MAX(sales.total)}
  copies: {sql: SUM(sale_lines.copies), where: sales.state = 'done', time: sales.sold_at}
  joiners: {sql: COUNT(members.id)}
  net: {formula: takings - returned}
  return_rate: {formula: returned / (takings + returned), unit: percent}
  basket: {formula: copies / receipts}
  titles: {sql: COUNT(books.id)}
  footfall: {sql: COUNT(visits.id)}
  counter_sales: {sql: COUNT(*), where: "sales.till IN ('desk', 'fair')"}
  last_sale: {sql: MAX(sales.sold_at)}
segments:
  big: {table: sales, where: total >= 60, source: guess}
  unranked: {table: members, where: level IS NULL}
  finished: {table: sales, where: state = 'done'}
