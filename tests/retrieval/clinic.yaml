timezone: Asia/Shanghai
default_metric: takings

tables:                    # staff_pay is kept from callers
  branches:
    label: name
    columns:
      name:
        description: Where it is. The largest is Harbourside.
        values: {Northgate: [北门店], Harbourside: [海港店]}
        groups: {flagships: [Northgate, Harbourside]}
  owners:
    synonyms: [主人]
    description: People who bring pets. Each is checked against passport_no.
    label: name
    columns:
      phone:
        mask: partial
        description: Mobile number, such as 13900001111
        values: {"13900001111": [the hotline]}
      passport_no: {hidden: true}
  visits:
    synonyms: [就诊]
    time: seen_at
    columns:
      kind: {values: {vaccine: [疫苗]}, groups: {routine: [vaccine, checkup]}}
      seen_at: {stored_timezone: UTC}
  pings:
    time: sent_at
    require_time_range: true

joins:
  - owners.branch_id = branches.id
  - visits.owner_id = owners.id

metrics:
  takings: {sql: SUM(visits.fee), where: "visits.kind <> 'checkup'", synonyms: [收入], unit: CNY}
  hotline_visits: {sql: COUNT(visits.id), where: "owners.phone = '13900001111'"}
segments:
  costly: {table: visits, where: fee > 100}
  favourites: {table: owners, where: "name = 'Wendy Marsh'"}
periods:
  flea_season: {start: 06-01, end: 08-31}

rules:
  no_drills: {table: owners, where: is_drill = 0, cascade: true, description: Training records are left out.}
  identified: {table: owners, where: "passport_no <> 'P-0000'"}

roles:
  north: {rows: {branches: "name = 'Northgate'"}}
  desk: {unmask: [owners.phone]}

notes:
  - Fees include tax. Wages are in staff_pay.
  - Our own test bookings use 13900003333.
  - {text: Owners may move between branches. Wendy Marsh did., tables: [owners]}

examples:
  - {question: Visits of each kind, sql: "SELECT kind, COUNT(*) FROM visits GROUP BY kind -- not 13900001111"}
  - {question: Visits by our best client, sql: "SELECT COUNT(*) FROM visits v JOIN owners o ON o.id = v.owner_id WHERE o.name LIKE 'Wendy%'"}
  - {question: Visits under another name, sql: "WITH x AS (SELECT name AS n FROM owners) SELECT COUNT(*) FROM x WHERE n = 'Wendy Marsh'"}
  - {question: Visits by one phone, sql: "SELECT name FROM owners WHERE phone = '13900001111'"}
  - {question: Visits by one passport, sql: "SELECT name FROM owners WHERE passport_no = 'P-7001'"}
  - {question: Visits against wages, sql: SELECT SUM(wage) FROM staff_pay}
