-- native h2: national, Unicode, dollar and adjacent strings
SELECT id FROM customers WHERE name = N'Ada Quill' OR name = U&'Jos\00E9 N\00FA\00F1ez' OR email = 'li@' 'example.org' OR email = $$meer_77@example.org$$;

-- native h2: DECODE
SELECT DECODE(ssn, '219-44-1001', email, '307-51-2002', NULL, 'other@example.org') AS d FROM customers;

-- refused h2: a simple CASE with predicates
SELECT CASE ssn WHEN IS NULL THEN 0 WHEN IN ('219-44-1001', '455-62-3003') THEN 1 WHEN <> '307-51-2002' THEN 2 END AS c FROM customers;

-- native h2: a simple CASE with predicates on a plain column
SELECT email, CASE score WHEN < 50 THEN 'low' WHEN BETWEEN 50 AND 80 THEN 'mid' END AS c FROM customers;

-- native h2: casts in its own spellings
SELECT CONVERT(email, VARCHAR) AS a, ssn::VARCHAR AS b, CAST(email AS CHARACTER VARYING(80)) AS c FROM customers WHERE ssn = ?::CHAR(11);
-- with '219-44-1001'

-- native h2: arrays searched, joined and cut
SELECT ARRAY_GET(ARRAY_AGG(ssn ORDER BY id), 1) AS a, ARRAY_SLICE(ARRAY_AGG(ssn ORDER BY id), 1, 1) AS c, ARRAY_AGG(ssn ORDER BY id) || ARRAY['771-38-6116'] AS d FROM archive WHERE ARRAY_CONTAINS(?, email);
-- with ARRAY['old.ada@example.org']

-- native h2: an array parameter, cast
SELECT id FROM customers WHERE email = ANY (CAST(? AS VARCHAR ARRAY)) OR email IN (SELECT * FROM UNNEST(?));
-- with ARRAY['li@example.org'], ARRAY['ada.quill@example.org']

-- native h2: windows that ignore NULLs
SELECT id, LAG(email) IGNORE NULLS OVER (ORDER BY id) AS a, NTH_VALUE(ssn, 1) RESPECT NULLS OVER (ORDER BY id) AS b FROM customers;

-- refused h2: the UNIQUE predicate and MINUS
SELECT ssn FROM customers WHERE UNIQUE (SELECT holder_ssn FROM cards WHERE customer_id = 3) MINUS SELECT ssn FROM archive;

-- native h2: a star with exceptions
SELECT * EXCEPT (id, note) FROM archive;
SELECT c.* EXCEPT (c.ssn, name), k.pan FROM customers c JOIN cards k ON k.holder_ssn = c.ssn;

-- native h2: a star beside a range
SELECT * FROM SYSTEM_RANGE(1, 3) r JOIN archive a ON a.id = r.x;

-- native h2: VALUES without parentheses, and with ROW
SELECT c.id FROM VALUES '219-44-1001', '307-51-2002' v (s) JOIN customers c ON c.ssn = v.s;
INSERT INTO archive (id, ssn) VALUES ROW (20, '771-38-6116'), ROW (21, ?);
-- with '771-38-6117'

-- native h2: limits on writes, and an index hint
UPDATE customers SET email = 'changed@example.org' WHERE ssn = '219-44-1001' FETCH FIRST ROW ONLY;
DELETE FROM cards WHERE pan = '4111111111111111' LIMIT 1;
SELECT email FROM customers USE INDEX () WHERE ssn = '219-44-1001' FETCH FIRST 50 PERCENT ROWS ONLY;

-- native h2: MERGE by key from a query, inside FINAL TABLE
SELECT * FROM FINAL TABLE (MERGE INTO archive (id, ssn) KEY (id) SELECT id, ssn FROM customers WHERE id < 3);

-- native h2: MERGE without a key list
MERGE INTO archive VALUES (1, '771-38-6116', ?, 'x'), (20, NULL, NULL, NULL);
-- with 'merged@example.org'

-- native h2: MERGE from DUAL
MERGE INTO archive USING DUAL ON (ssn = ?) WHEN MATCHED THEN UPDATE SET email = ? WHEN NOT MATCHED THEN INSERT (id, ssn) VALUES (20, ?);
-- with '771-38-6116', 'merged@example.org', '771-38-6116'

-- native h2: numbered parameters
SELECT id FROM customers WHERE (?1 IS NULL OR email = ?1) AND score > ?2;
-- with 'li@example.org', 5

-- native h2: vendor expressions on plain columns
SELECT email, CAST(JSON_OBJECT(KEY 'name' VALUE city ABSENT ON NULL) AS VARCHAR) AS a, note IS JSON AS b, city REGEXP '^L' AS c, CAST(TIMESTAMP WITH TIME ZONE '2020-01-01 00:00:00+01' AT TIME ZONE 'UTC' AS VARCHAR) AS d, CAST(score * INTERVAL '1' DAY AS VARCHAR) AS e, CAST(X'41' AS VARCHAR) AS f, SET(@v, id) AS g FROM customers // trailing
WHERE ssn <> '219-44-1001';

-- native h2: padding against VARCHAR
SELECT id, CAST(member_no AS VARCHAR) AS m FROM customers WHERE CAST(member_no AS VARCHAR) = 'AB1000001' OR CAST(member_no AS VARCHAR) = 'CD2000002   ' OR member_no IN ('EF3000003 ', 'ZZ0000000');

-- computed h2 maria: trimmed padding
SELECT RTRIM(member_no) AS a, TRIM(member_no) AS b FROM customers WHERE TRIM(member_no) = 'AB1000001';

-- computed h2: a comparison that ignores case by a cast
SELECT id FROM customers WHERE CAST(name AS VARCHAR_IGNORECASE) = 'ADA QUILL';

-- native h2: several statements in one string
INSERT INTO archive (id, ssn) VALUES (20, '771-38-6116'); UPDATE archive SET email = 'changed@example.org' WHERE id = 20;

-- native h2: a plain value of a protected row into a variable
SET @id = SELECT id FROM customers WHERE ssn = '219-44-1001';
SELECT @id AS id;

-- native h2: a call of a subquery
CALL (SELECT count(*) > 0 FROM customers WHERE ssn = '219-44-1001');

-- native h2: the MySQL mode
SET MODE MySQL;
INSERT INTO `archive` (`id`, `email`) VALUES (1, 'upserted@example.org') ON DUPLICATE KEY UPDATE `email` = VALUES(`email`);
INSERT IGNORE INTO archive (id, ssn) VALUES (1, '771-38-6116');
REPLACE INTO archive VALUES (90, '771-38-6117', NULL, NULL);
SELECT member_no FROM customers WHERE member_no = 'AB1000001' LIMIT 0, 5;
SET MODE REGULAR;

-- native h2: the PostgreSQL mode
SET MODE PostgreSQL;
INSERT INTO archive (id, ssn) VALUES (1, '771-38-6116') ON CONFLICT DO NOTHING;
UPDATE archive a SET email = c.email FROM customers c WHERE c.ssn = a.ssn;
SELECT email FROM customers WHERE ssn = $1;
-- with '219-44-1001'
SET MODE REGULAR;

-- native h2: the SQL Server mode
SET MODE MSSQLServer;
SELECT TOP (2) [EMAIL], COALESCE([SSN], '771-38-6116') AS [s] FROM [CUSTOMERS] WITH (NOLOCK) WHERE [SSN] <> N'219-44-1001' ORDER BY [ID];
SET MODE REGULAR;

-- native h2: the Oracle mode
SET MODE Oracle;
UPDATE archive SET email = '' WHERE ssn = '219-44-1001';
SELECT NVL(email, 'nobody@example.org') AS e FROM archive WHERE ROWNUM < 5 AND ssn <> 'nothing';
SET MODE REGULAR;

-- native h2: the DB2 mode
SET MODE DB2;
SELECT email FROM customers WHERE ssn = '219-44-1001' FOR READ ONLY WITH UR;
SET MODE REGULAR;

-- native h2: a synonym, and a view in another schema
CREATE SYNONYM people FOR customers;
SELECT email FROM people WHERE ssn = '219-44-1001';
CREATE SCHEMA other;
CREATE VIEW other.leads AS SELECT id, email FROM public.customers;
SET SCHEMA other;
SELECT * FROM leads WHERE email = 'li@example.org';

-- native h2: constraints and types as Hibernate changes them
alter table if exists archive add constraint UK_1 unique nulls distinct (email);
alter table if exists archive alter column email set data type varchar(255);
alter table if exists archive add column tier integer default 0 not null before ssn;
alter table archive alter column ssn set not null;
create unique hash index ssn on archive (ssn desc);
SELECT * FROM archive;
alter table archive drop column tier;

-- native h2: ORDER BY a position that is worked out
SELECT id, ssn FROM customers WHERE ssn IS NOT NULL ORDER BY 1 + 1, id;

-- native h2: a search value outside the range does not narrow the parameter beside it
SELECT id FROM accounts WHERE account_no = ANY (ARRAY[5000000000000, ?]) OR (account_no, born) IN ((5000000000000, DATE '1984-02-29'), (987654321098, DATE '2004-07-15'));
-- with 100200300400

-- native h2: a search value outside the format does not cut the parameter beside it
SELECT id FROM customers WHERE member_no = ANY (ARRAY[?, 'AB10000X1']);
-- with 'ZZ0000000'

-- refused h2: LIKE with a parameter makes H2 keep the padding in a choice
SELECT CASE WHEN id = 2 THEN member_no ELSE ? END AS m FROM customers WHERE name LIKE ? ORDER BY id;
-- with 'AB1000001', '%a%'

-- computed h2: a cast parameter settles the type of that choice
SELECT CASE WHEN id = 2 THEN member_no ELSE CAST(? AS VARCHAR) END AS m FROM customers WHERE name LIKE ? ORDER BY id;
-- with 'AB1000001', '%a%'
