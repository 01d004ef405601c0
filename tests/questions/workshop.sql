CREATE TABLE staff (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT);
CREATE TABLE vehicles (id INTEGER PRIMARY KEY, name TEXT, num_seats INTEGER);
CREATE TABLE repairs (
    id INTEGER PRIMARY KEY,
    veh_id INTEGER,
    assignee_id INTEGER, -- 维修人员
    fault_location TEXT, -- 故障部位
    created_at DATETIME, -- 报修时间
    closed_at DATETIME, -- 完工时间
    due_on DATE,
    deposit_date DATETIME,
    towing_distance_km REAL,
    parts_cost REAL
);
CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 40)
    SELECT i, datetime('2024-03-01 09:30', i || ' days') AS at FROM r;
INSERT INTO staff VALUES (1, 'Ada', 'Moor'), (2, 'Ben', 'Moor'), (3, 'Cy', 'Finch');
INSERT INTO vehicles SELECT i, 'Van ' || char(64 + i), 2 + i FROM n WHERE i <= 8;
INSERT INTO repairs SELECT i, 1 + i % 8, 1 + i % 3, CASE i % 3 WHEN 0 THEN 'brakes' ELSE 'engine' END, at,
    CASE WHEN i % 4 THEN datetime(at, (1 + 2 * (i % 2)) || ' days') END, date(at, '30 days'),
    CASE WHEN i % 9 < 4 THEN datetime(at, '9 days') END, 1.5 + i * 7 % 45, 10.5 + i * 37 % 90 FROM n;
