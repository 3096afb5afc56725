-- A shop's books: bulk loads under triggers, joins, windows, edits, rollbacks and a final check.
PRAGMA page_size = 1024;
PRAGMA auto_vacuum = INCREMENTAL;
PRAGMA foreign_keys = ON;

CREATE TABLE number(n INTEGER PRIMARY KEY, r INTEGER NOT NULL);
WITH RECURSIVE step(n, r) AS (
  SELECT 1, 7 UNION ALL SELECT n + 1, r * 48271 % 2147483647 FROM step WHERE n < 12000)
INSERT INTO number SELECT * FROM step;

CREATE TABLE customer(
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, region TEXT,
  referrer INTEGER REFERENCES customer ON DELETE SET NULL, spent INTEGER NOT NULL DEFAULT 0);
CREATE TABLE product(
  code TEXT PRIMARY KEY, cents INTEGER CHECK (cents > 0), weight REAL, stock INTEGER, details TEXT,
  band INTEGER GENERATED ALWAYS AS (cents / 2500) STORED) WITHOUT ROWID;
CREATE TABLE sale(
  id INTEGER PRIMARY KEY AUTOINCREMENT, customer INTEGER REFERENCES customer ON DELETE CASCADE,
  product TEXT REFERENCES product ON UPDATE CASCADE, quantity INTEGER, day TEXT, note BLOB);
CREATE TABLE audit(what TEXT, sale INTEGER, amount INTEGER);
CREATE INDEX customer_by_referrer ON customer(referrer);
CREATE INDEX sale_by_customer ON sale(customer, day DESC);
CREATE INDEX sale_by_product ON sale(product);
CREATE INDEX large_sale ON sale(quantity) WHERE quantity > 7;

CREATE TRIGGER book_sale AFTER INSERT ON sale BEGIN
  UPDATE product SET stock = stock - new.quantity WHERE code = new.product;
  UPDATE customer SET spent = spent + new.quantity *
    (SELECT cents FROM product WHERE code = new.product) WHERE id = new.customer;
END;
CREATE TRIGGER skip_empty_sale BEFORE INSERT ON sale WHEN new.quantity = 0 BEGIN
  SELECT raise(IGNORE);
END;
CREATE TRIGGER log_change AFTER UPDATE OF quantity ON sale BEGIN
  INSERT INTO audit VALUES ('change', old.id, new.quantity - old.quantity);
END;
CREATE TRIGGER log_refund AFTER DELETE ON sale BEGIN
  INSERT INTO audit VALUES ('refund', old.id, old.quantity);
END;
CREATE VIEW line AS
  SELECT s.id, c.name, c.region, p.code, p.band, s.day, s.quantity * p.cents AS cents
  FROM sale s JOIN customer c ON c.id = s.customer JOIN product p ON p.code = s.product;

BEGIN;
INSERT INTO customer(id, name, region, referrer)
  SELECT n, printf('%s-%04x-%d', char(65 + r % 26, 97 + r / 26 % 26, 228 + r % 3), r % 65536, n),
    CASE r % 5 WHEN 0 THEN 'north' WHEN 1 THEN 'south' WHEN 2 THEN 'east' WHEN 3 THEN 'west' END,
    nullif(n / (2 + r % 3), 0)
  FROM number WHERE n <= 1000;
INSERT INTO product
  SELECT printf('P%04d', n), 1 + r % 20000, r % 9973 / 64.0, 500,
    json_object('sizes', json_array(r % 7, r % 11, r % 13), 'fragile', r % 4 = 0)
  FROM number WHERE n <= 400;
INSERT INTO sale(customer, product, quantity, day, note)
  SELECT 1 + r % 990, printf('P%04d', 1 + r / 1000 % 390), r / 7 % 10,
    date('2020-01-01', '+' || (r % 1461) || ' days'), iif(n % 97, NULL, zeroblob(r % 5000))
  FROM number;
COMMIT;
CREATE INDEX sale_by_month ON sale(substr(day, 1, 7));
ANALYZE;

SELECT 'books balance', (SELECT sum(spent) FROM customer) = (SELECT sum(cents) FROM line);
SELECT region, band, count(*), sum(cents), round(avg(cents), 3), min(day), max(name)
  FROM line GROUP BY region, band HAVING count(*) > 10 ORDER BY 1 NULLS LAST, 2;
SELECT strftime('%Y-%W', day) AS week, sum(quantity),
    sum(sum(quantity)) OVER (ORDER BY min(day) ROWS 3 PRECEDING), ntile(4) OVER (ORDER BY min(day))
  FROM sale GROUP BY week ORDER BY week;
SELECT * FROM (SELECT region, name, spent,
    rank() OVER (PARTITION BY region ORDER BY spent DESC) AS place FROM customer)
  WHERE place <= 5 ORDER BY region, place, name;
SELECT count(*), count(s.id), count(c.id) FROM customer c FULL JOIN sale s ON s.customer = c.id;
SELECT code FROM product WHERE NOT EXISTS (SELECT 1 FROM sale WHERE product = code) ORDER BY 1;
SELECT a.product, b.product, count(*) FROM sale a JOIN sale b USING (customer)
  WHERE a.product < b.product AND a.quantity > 7 GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20;
WITH RECURSIVE chain(id, depth) AS (
  SELECT id, 0 FROM customer WHERE referrer IS NULL
  UNION ALL SELECT c.id, depth + 1 FROM customer c JOIN chain ON c.referrer = chain.id)
SELECT depth, count(*) FROM chain GROUP BY depth;
SELECT count(*) FROM (SELECT customer FROM sale WHERE substr(day, 1, 7) = '2021-02'
  UNION SELECT customer FROM sale WHERE quantity > 8
  EXCEPT SELECT id FROM customer WHERE name LIKE 'a%' OR name GLOB '*[0-3]f*');
SELECT size.value, count(*), total(weight) FROM product, json_each(details, '$.sizes') size
  WHERE details ->> 'fragile' GROUP BY 1 ORDER BY 1;
SELECT hex(name), upper(name), instr(name, '-'), replace(name, '-', ''), length(name),
    unicode(substr(name, 3)), printf('%,d %10.3e', spent, spent / 7.0)
  FROM customer WHERE id % 83 = 0 ORDER BY name;
SELECT 9223372036854775807 + 1, -9223372036854775807 - 1, 1 << 63, -8 >> 1, 7 / -2, -7 % 3, 1 / 0,
  CAST(1e19 AS INTEGER), CAST('12abc' AS INTEGER), 4611686018427387904 * 2, round(-2.5),
  julianday('2000-02-29 12:00'), datetime(2147483648, 'unixepoch'), quote(x'00ff');

SAVEPOINT clearance;
DELETE FROM sale WHERE day < '2021-01-01';
SELECT 'during', count(*) FROM sale;
ROLLBACK TO clearance;
RELEASE clearance;
SELECT 'after', count(*) FROM sale;

UPDATE sale SET quantity = quantity + 1, note = CAST(printf('%.*c', id % 900, '*') AS BLOB)
  WHERE id % 5 = 0;
UPDATE product SET code = 'Q' || substr(code, 2) WHERE band = 3;
DELETE FROM customer WHERE id % 7 = 3;
INSERT INTO product SELECT printf('P%04d', n), 999, 1.5, 10, '{}' FROM number
  WHERE n BETWEEN 380 AND 420 ON CONFLICT (code) DO UPDATE SET stock = stock + excluded.stock;
ALTER TABLE customer RENAME COLUMN region TO area;
ALTER TABLE audit ADD COLUMN checked INTEGER DEFAULT 1;
SELECT what, count(*), sum(amount), sum(checked) FROM audit GROUP BY what;
SELECT count(*), sum(cents), count(DISTINCT code) FROM line;
SELECT sum(length(note)), sum(stock) FROM sale JOIN product ON code = product;

DROP INDEX large_sale;
PRAGMA incremental_vacuum;
REINDEX;
VACUUM;
PRAGMA page_count;
PRAGMA foreign_key_check;
PRAGMA integrity_check;
