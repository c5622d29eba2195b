-- native pg17: MERGE returns the source's columns before the target's
MERGE INTO customers c USING leads l ON c.id + 49 = l.id WHEN MATCHED THEN UPDATE SET score = c.score + 1 RETURNING *;

-- native pg17: MERGE returns a source whose columns have the target's names
MERGE INTO archive a USING (SELECT id, ssn, email, 'x' AS note FROM leads) l ON a.id + 49 = l.id WHEN MATCHED THEN UPDATE SET note = l.note RETURNING *;

-- native pg17: MERGE from a join, with stars of its own
MERGE INTO archive a USING customers c JOIN cards k USING (id) RIGHT JOIN accounts n ON true ON a.id = n.id WHEN MATCHED THEN DELETE RETURNING *, a.*, merge_action();

-- native pg17: MERGE in WITH, read by position
WITH m (a, b, c, d, e, f) AS (MERGE INTO archive t USING (SELECT id AS n, name FROM customers) s ON t.id = s.n WHEN MATCHED THEN UPDATE SET note = 'met' RETURNING *) SELECT b, d, e FROM m WHERE d = '219-44-1001';

-- native pg17: MERGE with every kind of clause
MERGE INTO archive a USING customers c ON a.ssn = c.ssn
WHEN MATCHED AND a.email = 'old.ada@example.org' THEN UPDATE SET email = c.email
WHEN NOT MATCHED BY TARGET THEN INSERT (id, ssn, email) VALUES (c.id + 100, c.ssn, 'fresh.one@example.org')
WHEN NOT MATCHED BY SOURCE AND ssn = '864-27-9009' THEN UPDATE SET ssn = '111-22-3333'
RETURNING merge_action(), a.ssn, c.name, a.email = 'fresh.one@example.org';

-- native pg17: MERGE into a view
MERGE INTO contacts v USING (VALUES (4, 'li.moved@example.org')) s (n, a) ON v.contact_id = s.n WHEN MATCHED THEN UPDATE SET address = s.a RETURNING *;

-- native pg17: MERGE beside a function whose columns are not known
MERGE INTO archive a USING json_to_record('{"n": 1}') AS s (n int) ON a.id = s.n WHEN MATCHED THEN UPDATE SET note = 'met' RETURNING *;

-- native pg18: old and new in UPDATE
UPDATE customers SET email = 'ada.moved@example.org' WHERE id = 1 RETURNING old.email, new.email, OLD.ssn, "new".name, email, old.score, (old).name;

-- native pg18: old and new with a star
UPDATE customers c SET ssn = ? WHERE id = 2 RETURNING old.*, new.*, *;
-- with '111-22-3333'

-- native pg18: old and new compared with values
UPDATE customers SET ssn = '111-22-3333' WHERE id < 3 AND id > 1 RETURNING old.ssn = '307-51-2002', new.ssn IN (?, '219-44-1001'), old.ssn IS DISTINCT FROM new.ssn, coalesce(old.email, new.email);
-- with '111-22-3333'

-- native pg18: old and new in INSERT and ON CONFLICT
INSERT INTO archive (id, ssn) VALUES (1, '111-22-3333'), (2, '111-22-4444') ON CONFLICT (id) DO UPDATE SET ssn = excluded.ssn RETURNING old.ssn, new.ssn, old IS NULL;

-- native pg18: old and new in DELETE
DELETE FROM accounts USING customers c WHERE c.id = customer_id AND c.ssn = '219-44-1001' RETURNING old.born, old.account_no, new.born, c.name;

-- native pg18: old and new in MERGE
MERGE INTO archive a USING customers c ON a.ssn = c.ssn WHEN MATCHED THEN UPDATE SET email = c.email RETURNING merge_action(), old.email, new.email, old.*;

-- native pg18: old and new of a view
UPDATE contacts SET address = 'li.moved@example.org' WHERE contact_id = 4 RETURNING old.address, new.*;

-- native pg18: old and new under other names
UPDATE customers SET email = 'ada.moved@example.org' WHERE id = 1 RETURNING WITH (NEW AS n, OLD AS "O") "O".email, n.*, "O".ssn = '219-44-1001';

-- native pg18: old under the name new
UPDATE customers SET email = 'ada.moved@example.org' WHERE id = 1 RETURNING WITH (OLD AS new) new.email;

-- native pg18: old under another name frees its own
UPDATE customers SET score = 1 FROM leads old WHERE customers.id = 1 AND old.id = 50 RETURNING WITH (OLD AS o) o.ssn, old.ssn, new.ssn;

-- native pg: a table that is called old keeps the name
UPDATE customers SET score = 1 FROM leads old WHERE customers.id = 1 AND old.id = 50 RETURNING old.ssn, old.*, to_jsonb(old)::text;

-- native pg18: old of a plain table that is joined to a protected one
UPDATE leads SET name = 'Met' FROM customers c WHERE c.id = 1 AND leads.id = 50 RETURNING old.ssn, to_jsonb(old)::text, c.ssn;

-- native pg18: old in a subquery, and hidden by one
UPDATE customers SET score = 1 WHERE id = 1 RETURNING (SELECT count(*) FROM cards WHERE holder_ssn = old.ssn), (SELECT old.email), (SELECT old.ssn FROM leads old WHERE old.id = 50);

-- native pg18: old values kept by WITH
WITH moved AS (UPDATE customers SET email = 'ada.moved@example.org' WHERE id = 1 RETURNING old.*) INSERT INTO archive (id, ssn, email) SELECT 7, ssn, email FROM moved RETURNING new.email;

-- computed pg18: old and new of a computed write
UPDATE customers SET score = 0 WHERE name LIKE 'Ada%' RETURNING WITH (OLD AS o) o.name, o.score, new.score, new.email;

-- refused pg18: old and new of a computed write with a join
UPDATE customers c SET score = 0 FROM leads l WHERE c.email = l.email RETURNING WITH (OLD AS o) o.name, o.score, new.score;

-- computed pg18: old of a computed DELETE
DELETE FROM customers WHERE email LIKE '%.org' RETURNING old.*;

-- refused pg18: a function of old
UPDATE customers SET score = 0 WHERE id = 1 RETURNING old.name || '!', old.ssn > '200', substr(new.email, 1, 3);

-- refused pg18: old sorted outside WITH
WITH w AS (UPDATE customers SET score = 0 RETURNING old.name, old.id) SELECT name FROM w ORDER BY name, id;

-- refused pg18: the old row as JSON
UPDATE customers SET score = 0 WHERE id = 1 RETURNING to_jsonb(old);

-- refused pg18: the new row as a value
INSERT INTO archive (id) VALUES (5) ON CONFLICT DO NOTHING RETURNING new;

-- refused pg18: a renamed row as text
DELETE FROM customers WHERE id = 1 RETURNING WITH (OLD AS o) o::text;

-- refused pg18: the old row's JSON compared with a literal
UPDATE customers SET score = 0 WHERE id = 1 RETURNING to_jsonb(old) ->> 'ssn' = '219-44-1001';

-- refused pg18: a function of the old row, written as a column
UPDATE customers SET score = 0 WHERE id = 1 RETURNING old.to_jsonb;

-- refused pg18: the old row in syntax that is not parsed
UPDATE customers SET score = 0 WHERE id = 1 RETURNING JSON_OBJECT('row' VALUE old RETURNING text);

-- refused pg18: an old value copied to a plain column
WITH w AS (DELETE FROM customers WHERE id = 1 RETURNING old.ssn) INSERT INTO leads (id, ssn) SELECT 7, ssn FROM w;

-- refused pg18: the old row in a prepared statement
PREPARE p AS UPDATE customers SET score = 0 WHERE id = 1 RETURNING to_jsonb(old);

-- refused pg18: a renamed row in a prepared statement
PREPARE p AS UPDATE customers SET score = 0 WHERE id = 1 RETURNING WITH (NEW AS n) to_jsonb(n);

-- refused pg18: the old row in a function
CREATE FUNCTION f() RETURNS text LANGUAGE sql AS 'UPDATE customers SET score = 0 WHERE id = 1 RETURNING old::text';
SELECT f();

-- native pg16: numbers with underscores and in other bases
SELECT id FROM accounts WHERE account_no IN (100_200_300_400, 0x7) AND balance < 1_000;
SELECT id FROM accounts WHERE account_no = 0b111 OR account_no = 0o7 OR account_no = 0xE5F4_C8F3_CA;
UPDATE accounts SET account_no = 0x1_0000_0000 WHERE id = 0b10;

-- native pg16: subqueries with no alias
SELECT * FROM (SELECT id, ssn FROM customers), (SELECT email FROM archive WHERE id = 1) WHERE ssn = '219-44-1001';
INSERT INTO archive (id, ssn) SELECT * FROM (SELECT id + 10, ssn FROM customers);

-- native pg16: any_value
SELECT id, any_value(ssn), any_value(email) = 'li@example.org' FROM customers GROUP BY id;

-- native pg17: SQL/JSON of plain columns
SELECT ssn, JSON_OBJECT('city' VALUE city, 'score': score ABSENT ON NULL RETURNING text), JSON_ARRAY(id, city RETURNING text), note IS JSON, JSON_VALUE(jsonb '{"a": 1}', '$.a' RETURNING int DEFAULT 0 ON ERROR), JSON_SERIALIZE(JSON_SCALAR(city)) FROM customers;

-- native pg17: JSON_TABLE beside a protected table
SELECT c.ssn, j.n, j.* FROM customers c, JSON_TABLE('[{"n": 1}, {"n": 3}]', '$[*]' COLUMNS (i FOR ORDINALITY, n int PATH '$.n')) j WHERE c.id = j.n;

-- refused pg17: JSON_TABLE compared with a protected column
SELECT c.id FROM customers c JOIN JSON_TABLE('[{"s": "219-44-1001"}]', '$[*]' COLUMNS (s text PATH '$.s')) j ON j.s = c.ssn;

-- refused pg17: JSON_TABLE stored in a protected column
INSERT INTO archive (id, ssn) SELECT 5, s FROM JSON_TABLE('[{"s": "111-22-3333"}]', '$[*]' COLUMNS (s text PATH '$.s'));

-- refused pg17: a protected value passed to JSON_TABLE
SELECT j.v FROM customers c, JSON_TABLE('{}', '$x' PASSING c.email AS x COLUMNS (v text PATH '$')) j;

-- refused pg17: a protected value passed to JSON_VALUE
SELECT JSON_VALUE(jsonb '{}', '$x' PASSING email AS x) FROM customers;

-- refused pg16: a protected value in JSON_OBJECT
SELECT JSON_OBJECT('s': ssn)::text FROM customers;

-- refused pg16: a protected key in JSON_OBJECT
SELECT JSON_OBJECT(ssn VALUE id)::text FROM customers WHERE id = 1;

-- refused pg16: a protected value in JSON_ARRAYAGG
SELECT JSON_ARRAYAGG(ssn ORDER BY id)::text FROM customers;

-- refused pg16: plain values in JSON_ARRAYAGG, in a protected order
SELECT JSON_ARRAYAGG(id ORDER BY ssn NULL ON NULL)::text FROM customers;

-- refused pg16: a protected query in JSON_ARRAY
SELECT JSON_ARRAY(SELECT ssn FROM customers ORDER BY id)::text;

-- refused pg16: a protected query in JSON_ARRAY, with a type
SELECT JSON_ARRAY(SELECT ssn FROM customers ORDER BY id RETURNING text);

-- refused pg16: a protected value tested for JSON
SELECT id FROM accounts WHERE account_no::text IS JSON SCALAR;

-- refused pg17: a protected value in JSON_SCALAR
SELECT JSON_SCALAR(email)::text FROM customers;

-- refused pg18: casefold
SELECT id FROM customers WHERE casefold(email) = casefold('brian.odell@example.com');

-- refused pg18: array_sort
SELECT array_sort(array_agg(ssn))::text FROM customers;

-- refused pg18: array_reverse
SELECT (array_reverse(array_agg(ssn ORDER BY id)))[1] FROM customers;

-- refused pg18: the greatest of some rows
SELECT max((ssn, id))::text FROM customers;

-- refused pg17: a protected date at the local zone
SELECT (born::timestamp AT LOCAL)::text FROM accounts;

-- refused pg17: the built-in collations
SELECT id FROM customers ORDER BY name COLLATE pg_c_utf8, id;

-- refused pg18: full case mapping
SELECT id, upper(name COLLATE pg_unicode_fast) FROM customers WHERE lower(name COLLATE pg_unicode_fast) = 'josé núñez';

-- refused pg18: a virtual column over a protected one
ALTER TABLE customers ADD COLUMN area text GENERATED ALWAYS AS (left(ssn, 3)) VIRTUAL;

-- refused pg18: a column that is virtual by default
ALTER TABLE customers ADD COLUMN area text GENERATED ALWAYS AS (left(ssn, 3));

-- native pg18: a virtual column over plain ones
ALTER TABLE customers ADD COLUMN twice int GENERATED ALWAYS AS (score * 2);
UPDATE customers SET score = 4 WHERE ssn = '219-44-1001' RETURNING *, old.twice;

-- refused pg17: a generated column pointed at a protected one
ALTER TABLE customers ADD COLUMN area text GENERATED ALWAYS AS (city) STORED, ALTER COLUMN area SET EXPRESSION AS (left(ssn, 3));

-- computed pg18: named and unchecked NOT NULL constraints
ALTER TABLE customers ADD CONSTRAINT has_email NOT NULL email NOT VALID;
SELECT id FROM customers WHERE email IS NULL OR email NOT IN (SELECT email FROM customers WHERE id > 4);
SELECT id FROM customers ORDER BY email NULLS FIRST LIMIT 2;
SELECT id FROM customers ORDER BY email DESC LIMIT 2;
SELECT count(email), min(email) FROM customers;

-- native pg18: a key without overlaps does not make a column unique
CREATE TABLE stays (id int4range, during daterange, guest int, PRIMARY KEY (id, during WITHOUT OVERLAPS));
INSERT INTO stays VALUES ('[1,2)', '[2020-01-01,2020-02-01)', 1), ('[1,2)', '[2020-02-01,2020-03-01)', 2);
SELECT s.guest, c.ssn FROM stays s JOIN customers c ON c.id = s.guest;

-- refused pg17: COPY of a MERGE
COPY (MERGE INTO archive a USING leads l ON a.id = l.id WHEN MATCHED THEN DELETE RETURNING *) TO '/dev/null';

-- refused pg: a function of a row, written as a column, in a prepared statement
PREPARE p AS SELECT c.to_jsonb FROM customers c;

-- native pg18: plain columns of old in a prepared statement
PREPARE p AS UPDATE customers SET score = 0 WHERE id = 1 RETURNING old.score, new.score;
EXECUTE p;

-- computed mysql: case ignored on formats of one case or none
select id from customers where upper(member_no)=upper(?) or lower(ssn) = '307-51-2002' or upper(member_no) = 'zz0000000';
-- with 'ab1000001'

-- native mysql: a search value with an accent
SELECT id FROM customers WHERE email = 'ADÁ.quill@example.org';

-- native mysql: trailing spaces count under a collation that does not pad
SELECT id FROM customers WHERE email = 'li@example.org ' OR ssn = '219-44-1001 ' OR member_no = 'CD2000002 ';
UPDATE customers SET email = 'li@example.org ' WHERE id = 4;
SELECT id FROM customers WHERE email = 'li@example.org';
SELECT id FROM customers WHERE email = 'LI@example.org ';

-- native mysql: an alias for the inserted row
INSERT INTO archive (id, ssn) VALUES (1, '111-22-3333') AS new ON DUPLICATE KEY UPDATE ssn = new.ssn;
INSERT INTO archive (id, email) VALUES (1, 'fresh.one@example.org') AS n (i, e) ON DUPLICATE KEY UPDATE email = e;

-- native mysql: rows of VALUES, TABLE and LATERAL
INSERT INTO archive (id, ssn) VALUES ROW(5, '111-22-3333'), ROW(6, '111-22-4444');
SELECT c.id, v.column_0 FROM customers c JOIN (VALUES ROW('219-44-1001'), ROW('307-51-2002')) v ON c.ssn = v.column_0;
TABLE archive ORDER BY id LIMIT 2;
SELECT c.id, k.pan FROM customers c, LATERAL (SELECT pan FROM cards WHERE holder_ssn = c.ssn) k;

-- refused mysql: MEMBER OF
SELECT id FROM customers WHERE ssn MEMBER OF ('["219-44-1001"]');

-- computed mysql: a computed query
SELECT id FROM customers WHERE ssn LIKE '219%' ORDER BY email;

-- computed mysql: a computed write
DELETE FROM customers WHERE ssn > ?;
-- with '300-00-0000'

-- computed mysql: a statement that a parameter makes computed
SELECT coalesce(ssn, ?) FROM customers;
-- with 'none'
