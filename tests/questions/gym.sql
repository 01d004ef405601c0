CREATE TABLE cities (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE clubs (id INTEGER PRIMARY KEY, name TEXT, city_id INTEGER REFERENCES cities (id), area INTEGER);
CREATE TABLE members (
    id INTEGER PRIMARY KEY, name TEXT, club_id INTEGER REFERENCES clubs (id), source TEXT, age INTEGER, phone TEXT, joined_on DATE
);
CREATE TABLE coaches (id INTEGER PRIMARY KEY, name TEXT, sport TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, category TEXT, price DECIMAL(8, 2));
CREATE TABLE invoices (
    id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members (id), status TEXT, method TEXT, cents INTEGER,
    issued_on DATE, due_date DATE
);
CREATE TABLE invoice_lines (
    id INTEGER PRIMARY KEY, invoice_id INTEGER REFERENCES invoices (id), product_id INTEGER REFERENCES products (id),
    quantity INTEGER, line_total DECIMAL(8, 2)
);
CREATE TABLE visits (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members (id), minutes INTEGER, visited_at TIMESTAMP);
CREATE TABLE wallets (day DATE, member_id INTEGER REFERENCES members (id), credit DECIMAL(8, 2));
CREATE TABLE goals (month DATE, club_id INTEGER REFERENCES clubs (id), fees DECIMAL(10, 2), joiners INTEGER, repairs REAL);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, club_id INTEGER REFERENCES clubs (id), cost REAL, paid_on DATE);
INSERT INTO wallets VALUES ('2024-05-20', NULL, 5), ('2024-05-21', NULL, 6);
CREATE TABLE leads (id INTEGER PRIMARY KEY, member_id INTEGER REFERENCES members (id), campaign TEXT, created_on DATE);
CREATE TABLE contracts (
    id INTEGER PRIMARY KEY, title TEXT, club_id INTEGER REFERENCES clubs (id), stage TEXT, amount DECIMAL(10, 2), close_on DATE
);
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY, from_club INTEGER REFERENCES clubs (id), to_club INTEGER REFERENCES clubs (id), moved_on DATE
);
INSERT INTO contracts VALUES (1, 'Acme', NULL, 'open', 10, '2024-05-20'), (2, 'Birch', NULL, 'open', 20, '2024-07-15');
