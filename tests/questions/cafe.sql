CREATE TABLE districts (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, state TEXT, seats INTEGER, district_id INTEGER REFERENCES districts (id));
CREATE TABLE members (
    id INTEGER PRIMARY KEY, name TEXT, surname TEXT, plan TEXT, email TEXT, passport TEXT, is_staff INTEGER, joined_at TIMESTAMP
);
CREATE TABLE drinks (id INTEGER PRIMARY KEY, name TEXT, family TEXT, size TEXT);
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops (id), member_id INTEGER REFERENCES members (id),
    service TEXT, status TEXT, total DECIMAL(10, 2), queued REAL,
    paid_at TIMESTAMP, void_at TIMESTAMP, received_at TIMESTAMP
);
CREATE TABLE ticket_lines (
    id INTEGER PRIMARY KEY, ticket_id INTEGER REFERENCES tickets (id), drink_id INTEGER REFERENCES drinks (id), cups INTEGER,
    poured_at TIMESTAMP
);
CREATE TABLE door_counts (id INTEGER PRIMARY KEY, shop_id INTEGER REFERENCES shops (id), people INTEGER, counted_at TIMESTAMP);
CREATE TABLE vouchers (code TEXT PRIMARY KEY, worth INTEGER);
INSERT INTO members (id, name, surname, plan, is_staff) VALUES
    (1, '会员001', 'Young', 'student', 0), (2, '会员001', 'Long', 'guest', 0), (3, '会员002', 'Long', 'guest', 0),
    (4, '会员002', 'Young', 'guest', 1);
