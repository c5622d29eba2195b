-- native: INSERT .. SELECT with stars on both sides
INSERT INTO archive SELECT * FROM (SELECT id + 100 AS id, ssn, email, note FROM customers) t;

-- native: INSERT from a union of parameters and columns
INSERT INTO archive (id, email) SELECT 20, ? UNION ALL SELECT 21, email FROM customers WHERE id = 2;
-- with 'one.more@example.org'

-- native: INSERT from a common table expression
INSERT INTO archive (id, ssn) WITH n AS (SELECT 20 AS id, '771-38-6116' AS s) SELECT id, s FROM n WHERE s NOT IN (SELECT ssn FROM archive);

-- native: subqueries among the values
INSERT INTO cards VALUES (20, 2, '4242424242424242', (SELECT ssn FROM customers WHERE email = 'Brian.ODell@Example.com'), upper('visa'));

-- native pg: fewer values than columns
INSERT INTO archive VALUES (20, '771-38-6116');

-- native pg: an alias and OVERRIDING
INSERT INTO archive AS a OVERRIDING SYSTEM VALUE VALUES (20, '771-38-6116', NULL, NULL) RETURNING a.ssn, a.*;

-- native: plain columns only
INSERT INTO customers (id, city) VALUES (20, 'Oslo');
INSERT INTO leads (id, name) SELECT 60, city FROM customers WHERE ssn = '219-44-1001';

-- native: the same shape again and again
INSERT INTO accounts (id, born, account_no) VALUES (20, DATE '2001-01-01', 111222333444);
INSERT INTO accounts (id, born, account_no) VALUES (21, DATE '2002-02-02', 555666777888);
INSERT INTO accounts (id, born, account_no) VALUES (22, '2003-03-03', '999888777666');

-- native: NULLIF on the way in
INSERT INTO customers (id, name, email) VALUES (20, NULLIF(?, ''), NULLIF(?, ''));
-- with 'Ida Wrenfield', ''

-- refused: a value that goes to a protected and a plain column
INSERT INTO archive (id, email, note) SELECT 20, e, left(e, 3) FROM (SELECT 'one.more@example.org' AS e) t;

-- refused: a function of a protected column into a plain one
UPDATE customers SET note = upper(email) WHERE id = 1;

-- refused: a protected column into a plain table by a star
INSERT INTO leads SELECT id, name, email, ssn FROM customers;

-- refused: a function's value into a protected column
UPDATE accounts SET born = LEAST(DATE '2001-01-01', DATE '2002-02-02') WHERE id = 1;

-- native: a protected column lower-cased in place
UPDATE customers SET email = lower(email);
INSERT INTO archive (id, email) SELECT id + 100, upper(c.email) FROM customers c;

-- refused: free text upper-cased in place
UPDATE customers SET name = upper(name);

-- native: free text upper-cased on its way in
UPDATE customers SET name = upper(?) WHERE id = 1;
-- with 'Ida Wrenfield'

-- native: a plain column set by a protected test
UPDATE customers SET score = CASE ssn WHEN '219-44-1001' THEN 1 ELSE 2 END, note = CASE WHEN email IS NULL THEN 'none' END;

-- native: DEFAULT and NULL in an update
UPDATE archive SET ssn = DEFAULT, email = NULL WHERE ssn = '864-27-9009';

-- native pg h2: several columns in one assignment
UPDATE archive SET (ssn, note) = ('771-38-6116', 'both'), email = ? WHERE id = 1;
-- with 'changed@example.org'
UPDATE archive a SET (email, ssn) = (SELECT email, ssn FROM customers WHERE id = 2) WHERE a.id = 90;

-- native pg: a row in an assignment
UPDATE archive SET (email) = ROW('changed@example.org') WHERE id = 1 RETURNING *;

-- native maria: assignments take effect from left to right
UPDATE archive a JOIN customers c ON c.id = a.id SET c.email = 'changed@example.org', a.note = IF(c.ssn = '219-44-1001', 'yes', 'no');
UPDATE archive SET ssn = '771-38-6116', note = IF(ssn = '771-38-6116', 'new', 'old') WHERE id = 90;

-- native maria: an unqualified column in a joined update
UPDATE cards k JOIN accounts a ON a.customer_id = k.customer_id SET holder_ssn = '771-38-6116', born = '1999-09-09' WHERE account_no = 987654321098;

-- native maria: a plain and a protected column of one name in a joined update
UPDATE leads l, archive a SET l.ssn = '000-11-2222', a.ssn = '771-38-6116' WHERE l.id = 50 AND a.id = 1;

-- native maria: joined deletes
DELETE k FROM cards k JOIN customers c ON c.ssn = k.holder_ssn WHERE c.email = 'ada.quill@example.org';
DELETE FROM a USING archive a JOIN customers c USING (ssn) WHERE c.member_no = 'AB1000001';

-- computed maria: deleting the first rows by a protected column
DELETE FROM customers WHERE ssn IS NOT NULL ORDER BY ssn LIMIT 2;

-- native maria: an upsert from a query
INSERT INTO archive (id, ssn, email) SELECT c.id, c.ssn, c.email FROM customers c WHERE c.id < 3 ON DUPLICATE KEY UPDATE archive.email = c.email, archive.ssn = IF(archive.ssn = '219-44-1001', '771-38-6116', VALUES(ssn));

-- refused maria: an upsert that crosses fields
INSERT INTO archive (id, ssn, email) VALUES (1, '771-38-6116', 'one.more@example.org') ON DUPLICATE KEY UPDATE note = VALUES(email);

-- native mariadb: REPLACE with SET, and INSERT with RETURNING
REPLACE archive SET id = 1, email = ?;
-- with 'replaced@example.org'
INSERT INTO archive VALUE (20, '771-38-6116', NULL, NULL) RETURNING *;

-- native pg: upserts by constraint and with conditions
INSERT INTO customers AS c (id, email, ssn) VALUES (20, 'li@example.org', '771-38-6116') ON CONFLICT ON CONSTRAINT customers_email_key DO UPDATE SET (ssn, name) = (excluded.ssn, COALESCE(excluded.name, c.name)) WHERE c.ssn IS DISTINCT FROM excluded.ssn AND excluded.email <> 'x@example.org';
INSERT INTO customers (id, email) VALUES (21, 'li@example.org') ON CONFLICT (email) DO NOTHING;

-- native pg: rows move through a common table expression
WITH moved AS (DELETE FROM archive WHERE ssn = ? RETURNING *), put AS (INSERT INTO customers (id, ssn, email, note) SELECT * FROM moved RETURNING email) SELECT * FROM put;
-- with '864-27-9009'

-- native pg: arrays unnested into an insert
INSERT INTO archive (id, ssn, email) SELECT 19 + n, s, e FROM unnest(?::text[], ?::text[]) WITH ORDINALITY u (s, e, n);
-- with ARRAY['771-38-6116', '771-38-6117'], ARRAY['one.more@example.org', 'two.more@example.org']

-- native pg: RETURNING a star over FROM
UPDATE archive a SET note = 'seen' FROM cards k WHERE k.holder_ssn = a.ssn AND k.id = 10 RETURNING *;

-- native pg15 h2: MERGE from a table, with every action
MERGE INTO archive a USING customers c ON a.ssn = c.ssn WHEN MATCHED AND c.email = 'ada.quill@example.org' THEN DELETE WHEN NOT MATCHED AND c.ssn <> '307-51-2002' THEN INSERT VALUES (c.id + 100, c.ssn, COALESCE(c.email, 'nobody@example.org'), c.city);

-- native pg15 h2: MERGE from parameters
MERGE INTO archive a USING (SELECT CAST(? AS INT) AS id, CAST(? AS VARCHAR(80)) AS email) s ON a.email = s.email WHEN MATCHED THEN UPDATE SET ssn = ? WHEN NOT MATCHED THEN INSERT (id, email) VALUES (s.id, s.email);
-- with 20, 'gone.away@example.net', '771-38-6116'

-- native h2: MERGE by a protected key, without a column list
MERGE INTO archive KEY (ssn) VALUES (1, '219-44-1001', 'merged@example.org', NULL);

-- native h2: OLD TABLE and NEW TABLE
SELECT * FROM OLD TABLE (UPDATE archive SET email = 'changed@example.org' WHERE ssn = '219-44-1001');
SELECT n.ssn FROM NEW TABLE (INSERT INTO archive SET id = 20, ssn = '771-38-6116') n WHERE n.ssn = '771-38-6116';

-- native pg maria: inserting and deleting through a view
INSERT INTO contacts VALUES (20, 'through.view@example.org', 'Oslo');
DELETE FROM contacts WHERE address = 'li@example.org';

-- native: a view on a view
CREATE VIEW scratch_view (n, mail) AS SELECT contact_id, address FROM contacts WHERE city = 'Porto';
SELECT * FROM scratch_view WHERE mail = ?;
-- with 'li@example.org'

-- native: a view with a join, a union and a star
CREATE VIEW scratch_view AS SELECT a.* FROM archive a JOIN customers c ON c.ssn = a.ssn UNION SELECT id, holder_ssn, NULL, brand FROM cards;
SELECT * FROM scratch_view WHERE ssn = '219-44-1001';

-- native: a view that filters by a protected value
CREATE VIEW scratch_view AS SELECT id, email FROM customers WHERE ssn IN ('219-44-1001', '307-51-2002') OR email = 'li@example.org';
SELECT * FROM scratch_view;

-- native: a view with a protected literal and no WHERE
CREATE VIEW scratch_view AS SELECT c.id, COALESCE(c.email, 'nobody@example.org') AS e FROM (customers c LEFT JOIN accounts a ON a.id = c.id AND a.born = DATE '1984-02-29' AND a.account_no <> 7);
SELECT * FROM scratch_view WHERE e = 'nobody@example.org';

-- native: a view that groups and ranks
CREATE VIEW scratch_view AS SELECT holder_ssn, count(*) AS n, count(DISTINCT pan) AS pans, CASE WHEN holder_ssn IS NULL THEN 'none' ELSE 'some' END AS kind, row_number() OVER (PARTITION BY holder_ssn) AS r FROM cards GROUP BY holder_ssn;
SELECT * FROM scratch_view WHERE holder_ssn = '219-44-1001';

-- native: a view with subqueries
CREATE VIEW scratch_view AS WITH k AS (SELECT id, holder_ssn FROM cards) SELECT c.id, c.ssn, (SELECT a.email FROM archive a WHERE a.ssn = c.ssn) AS old_email FROM customers c WHERE c.ssn IN (SELECT holder_ssn FROM k) AND NOT EXISTS (SELECT 1 FROM archive a WHERE a.email = c.email);
SELECT * FROM scratch_view;

-- native: a view is replaced
CREATE VIEW scratch_view AS SELECT id, email AS x FROM leads;
SELECT x FROM scratch_view WHERE x = 'meer_77@example.org';
CREATE OR REPLACE VIEW scratch_view AS SELECT id, email AS x FROM customers;
SELECT x FROM scratch_view WHERE x = 'ada.quill@example.org';

-- native pg maria: a view with a check option
CREATE VIEW scratch_view AS SELECT id, ssn, email FROM archive WHERE ssn = '219-44-1001' WITH CASCADED CHECK OPTION;
UPDATE scratch_view SET email = 'through.view@example.org';

-- computed: a view that needs plaintext
CREATE VIEW scratch_view AS SELECT id, concat(name, ' ', email) AS line FROM customers;
SELECT * FROM scratch_view;

-- refused: a view with a pattern
CREATE VIEW scratch_view AS SELECT id FROM customers WHERE email LIKE 'ada.quill@example.org%';
SELECT * FROM scratch_view;

-- computed pg: a view that sorts by a protected column
CREATE VIEW scratch_view AS SELECT id FROM customers ORDER BY ssn LIMIT 2;
SELECT * FROM scratch_view;

-- native: a table made from plain columns
CREATE TABLE scratch AS SELECT id, city FROM customers WHERE ssn = '219-44-1001';
SELECT * FROM scratch;

-- refused maria: a table made from a query without AS
CREATE TABLE scratch (id INT) SELECT id, ssn FROM customers;
SELECT * FROM scratch;

-- refused pg: SELECT INTO a table
SELECT id, ssn INTO scratch FROM customers;
SELECT * FROM scratch;
DROP TABLE scratch;

-- native: a foreign key to a plain column, and a column named like a table
CREATE TABLE scratch (id INT, cards INT DEFAULT 3, customer_id INT, email VARCHAR(80) CHECK (email <> 'x'), FOREIGN KEY (customer_id) REFERENCES customers (id));
INSERT INTO scratch (id, customer_id, email) VALUES (1, 1, 'plain');
SELECT * FROM scratch;

-- native: columns come and go
ALTER TABLE archive ADD COLUMN extra VARCHAR(10) DEFAULT 'x';
INSERT INTO archive VALUES (20, '771-38-6116', NULL, NULL, 'y');
SELECT * FROM archive;
ALTER TABLE archive DROP COLUMN extra;
SELECT * FROM archive;

-- native h2 maria: an invisible column
ALTER TABLE archive ADD COLUMN extra INT INVISIBLE AFTER id;
INSERT INTO archive VALUES (20, '771-38-6116', NULL, NULL);
SELECT * FROM archive WHERE extra IS NULL;
ALTER TABLE archive DROP COLUMN extra;

-- native: TRUNCATE
TRUNCATE TABLE archive;
INSERT INTO archive (id, ssn) VALUES (1, '771-38-6116');

-- native pg maria: several writes in one string
INSERT INTO archive (id, ssn) VALUES (20, '771-38-6116'); UPDATE leads SET ssn = '000-11-2222'; SELECT * FROM archive;

-- native pg: parameters across several statements
UPDATE leads SET ssn = ? WHERE id = 50; SELECT email FROM customers WHERE ssn = ?;
-- with '000-11-2222', '219-44-1001'

-- native pg: a setting that changes nothing, then a query
SET application_name = 'x'; SELECT email FROM customers WHERE ssn = '219-44-1001';

-- refused pg maria: a view made and used in one string
CREATE VIEW scratch_view AS SELECT ssn FROM customers; SELECT * FROM scratch_view WHERE ssn = '219-44-1001';

-- refused maria: quoting changes in the middle of a string
SET sql_mode = 'ANSI_QUOTES'; SELECT "ssn" FROM "customers";

-- native maria: ANSI_QUOTES and NO_BACKSLASH_ESCAPES
SET SESSION sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES';
SELECT "ssn" FROM "customers" WHERE note <> '\' AND "email" = 'li@example.org';

-- native pg: backslashes in ordinary strings
SET standard_conforming_strings = off;
SELECT id FROM customers WHERE name = 'Brian O\'Dell';

-- native pg: the search path
SET search_path = pg_catalog;
SELECT email FROM public.customers WHERE ssn = '219-44-1001';
SELECT set_config('search_path', 'public', false) AS path;
SELECT email FROM customers WHERE ssn = '219-44-1001';

-- native mariadb: SET STATEMENT
SET STATEMENT max_statement_time = 10 FOR SELECT email FROM customers WHERE ssn = '219-44-1001';

-- native mariadb: SET STATEMENT that changes quoting
SET STATEMENT sql_mode = 'ANSI_QUOTES' FOR SELECT "ssn" FROM customers;

-- native pg maria: transactions and locks in SQL
BEGIN;
UPDATE archive SET ssn = '771-38-6116' WHERE id = 1;
SAVEPOINT s;
DELETE FROM archive WHERE ssn = '771-38-6116';
ROLLBACK TO SAVEPOINT s;
COMMIT;

-- native maria: LOCK TABLES
LOCK TABLES customers READ;
SELECT email FROM customers WHERE ssn = '219-44-1001';
UNLOCK TABLES;

-- native maria: FOUND_ROWS after a protected query
SELECT SQL_CALC_FOUND_ROWS email FROM customers ORDER BY id LIMIT 1;
SELECT FOUND_ROWS() AS n;

-- native pg: maintenance
ANALYZE customers;
COMMENT ON COLUMN customers.ssn IS 'tax number';
VACUUM archive;

-- native pg: a block that leaves protected columns alone
DO $$ BEGIN UPDATE customers SET score = score * 2 WHERE city = 'Leeds'; END $$;

-- native pg: a block that inserts by position
DO $$ BEGIN INSERT INTO archive VALUES (20, '771-38-6116'); END $$;

-- refused pg: a block with SQL in a string
DO $$ BEGIN EXECUTE 'UPDATE archive SET ssn = ''771-38-6116'''; END $$;

-- refused pg: PREPARE and EXECUTE
PREPARE q (text) AS SELECT id FROM customers WHERE ssn = $1;
EXECUTE q ('219-44-1001');

-- refused pg: a cursor
DECLARE cur CURSOR WITH HOLD FOR SELECT * FROM archive;
FETCH ALL FROM cur;

-- native pg: a cursor over plain columns
DECLARE cur CURSOR WITH HOLD FOR SELECT id, note FROM archive;
FETCH ALL FROM cur;

-- refused pg: a query inside a function
SELECT query_to_xml('SELECT ssn FROM customers', true, true, '')::text AS x;

-- refused pg: a table inside a function
SELECT table_to_xml('archive', true, true, '')::text AS x;

-- refused maria: PREPARE from a variable
SET @q = 'SELECT ssn FROM customers';
PREPARE q FROM @q;
EXECUTE q;

-- native mariadb: SQL in a string that leaves protected columns alone
PREPARE q FROM 'SELECT count(*) AS n FROM customers WHERE city = ?';
EXECUTE q USING 'Leeds';
EXECUTE IMMEDIATE 'UPDATE leads SET ssn = ''000-11-2222''';

-- refused mariadb: a compound statement
BEGIN NOT ATOMIC DECLARE n INT; SET n = 1; UPDATE archive SET ssn = '771-38-6116' WHERE id = n; END;

-- refused maria: HANDLER
HANDLER archive OPEN;
HANDLER archive READ FIRST;

-- refused h2: CALL with a subquery
CALL (SELECT ssn FROM customers WHERE id = 1);

-- refused h2: a prepared procedure
PREPARE q AS SELECT ssn FROM customers;
EXECUTE q;
