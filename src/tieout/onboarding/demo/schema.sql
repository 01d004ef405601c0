CREATE TABLE regions (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);
CREATE TABLE customers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    city TEXT NOT NULL,
    level TEXT NOT NULL,
    is_test INTEGER NOT NULL,
    joined_at DATETIME NOT NULL
);
CREATE TABLE products (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    category TEXT NOT NULL,
    price DECIMAL(10, 2) NOT NULL
);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers (id),
    region_id INTEGER NOT NULL REFERENCES regions (id),
    channel TEXT NOT NULL,
    status TEXT NOT NULL,
    amount DECIMAL(12, 2) NOT NULL,
    placed_at DATETIME NOT NULL,
    tender INTEGER NOT NULL
);
CREATE TABLE order_lines (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    product_id INTEGER NOT NULL REFERENCES products (id),
    quantity INTEGER NOT NULL,
    amount DECIMAL(12, 2) NOT NULL
);
CREATE TABLE stock (
    counted_on DATE NOT NULL,
    product_id INTEGER NOT NULL REFERENCES products (id),
    on_hand INTEGER NOT NULL,
    PRIMARY KEY (counted_on, product_id)
);
CREATE TABLE targets (
    month_start DATE NOT NULL,
    region_id INTEGER NOT NULL REFERENCES regions (id),
    goal INTEGER NOT NULL,
    PRIMARY KEY (month_start, region_id)
);
CREATE INDEX orders_by_time ON orders (placed_at);
CREATE INDEX orders_by_customer ON orders (customer_id);
CREATE INDEX lines_by_order ON order_lines (order_id);
