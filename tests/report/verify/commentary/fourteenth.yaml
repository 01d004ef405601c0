# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE e (campus TEXT, term TEXT, enrolled INTEGER, dropouts INTEGER, tuition NUMERIC);
    INSERT INTO e VALUES ('North Campus','2025',4200,210,37800000),('North Campus','2026',4550,182,42770000),('City Campus','2025',6800,544,54400000),('City Campus','2026',6460,581,53618000),('Online Campus','2025',2100,378,9450000),('Online Campus','2026',3150,504,14490000);
  queries: ["SELECT campus, CAST(term AS INTEGER) AS year, enrolled AS students, dropouts, tuition FROM e"]
  holds:
    - Enrolment across the three campuses reached 14,160 students in 2026, up 8.1%.
    - Online grew by half, from 2,100 to 3,150 students.
    - City Campus lost 340 students but is still the largest, with 6,460.
    - North Campus cut dropouts from 210 to 182.
    - Tuition came to 110.9M this year, against 101.7M last year.
    - Online Campus has the highest dropout rate, 16% in 2026.
    - City Campus contributed 48% of 2026 tuition.
    - Dropouts at City Campus rose 6.8%.
    - North Campus 2026 年学费收入 4,277 万，同比增长 13.1%。
  fails:
    - City Campus gained 340 students in 2026.
    - North Campus had 210 dropouts in 2026.
    - Tuition came to 101.7M this year, against 110.9M last year.
    - Online Campus tuition grew 50% in 2026.
    - Dropouts at North Campus rose 13.3%.
    - North Campus was the largest in 2026, with 4,550 students.
    - Students at every campus increased in 2026.
    - Online Campus had more dropouts than City Campus in 2026.
  misjudged:
    - North Campus was the largest in 2026, with 4,550 students.
    - Students at every campus increased in 2026.
- tables: |
    CREATE TABLE r (日期 DATE, 订单量 INTEGER, 营业额 NUMERIC, 差评数 INTEGER, 平均配送时长 NUMERIC);
    INSERT INTO r VALUES ('2026-11-09',1820,76440,12,31.5),('2026-11-10',1765,72365,9,30.2),('2026-11-11',2940,138180,41,44.8),('2026-11-12',1910,82130,17,33.1),('2026-11-13',2280,102600,15,35.6),('2026-11-14',2615,122905,22,38.4),('2026-11-15',2470,113620,19,36.9);
  queries: ["SELECT * FROM r ORDER BY 1"]
  holds:
    - 上周共完成 15,800 单，营业额 70.8 万元。
    - 11 月 11 日订单量冲到 2,940 单，为全周峰值，比前一天多 66.6%。
    - 11 月 11 日平均配送时长拉长到 44.8 分钟，差评也增至 41 条。
    - 11 月 10 日最清淡，营业额只有 7.24 万。
    - 日均订单量约 2,257 单。
    - 11 月 14 日和 15 日合计营业额 23.7 万。
    - 全周差评 135 条，其中三成集中在 11 月 11 日。
    - 11 月 12 日订单量回落 35%。
    - 每天的订单量都在 1,700 单以上。
  fails:
    - 本周共完成 15,800 单。
    - 11 月 14 日订单量 2,615 单，为全周峰值。
    - 11 月 12 日平均配送时长为 44.8 分钟。
    - 11 月 12 日订单量增长 35%。
    - 每天的订单量都在 1,800 单以上。
    - 11 月 9 日营业额最低，为 7.64 万。
    - 11 月 15 日营业额高于 11 月 14 日。
    - 日均营业额约 2,257 元。
    - 11 月 13 日差评 22 条。
