-- native pg: typed literals
SELECT id FROM customers WHERE email = text 'li@example.org' OR email = varchar 'ada.quill@example.org' OR ssn = bpchar '307-51-2002' OR ssn = char(11) '455-62-3003' OR email = character varying 'meer_77@example.org';

-- native pg: a typed number
SELECT id FROM accounts WHERE account_no = bigint '100200300400' OR account_no = int8 '7' OR born = pg_catalog.date '2004-07-15';

-- native pg: casts written as calls
SELECT text(email) AS e FROM customers WHERE text(ssn) = '219-44-1001';

-- native: a date made by a call
SELECT id FROM accounts WHERE born = CAST(? AS DATE);
-- with '1984-02-29'

-- native pg maria: date() of a date
SELECT id, date(born) AS b FROM accounts WHERE date(born) = date('1984-02-29');

-- native pg: national, Unicode and continued strings
SELECT id FROM customers WHERE name = N'Ada Quill' OR name = U&'Jos\00E9 N\00FA\00F1ez' OR email = 'li@'
'example.org' OR email = $x$meer_77@example.org$x$ OR ssn = E'307\x2d51-2002';

-- native pg: stacked casts and parentheses, as a dump prints them
SELECT c.id FROM ONLY public.customers c WHERE (((c.email)::text = ANY ((ARRAY['li@example.org'::character varying, 'ada.quill@example.org'::character varying])::text[])) OR (c.ssn = '307-51-2002'::bpchar));

-- refused pg: a qualified equality operator
SELECT id FROM customers WHERE email OPERATOR(pg_catalog.=) 'li@example.org' OR ssn OPERATOR(pg_catalog.<>) ALL (ARRAY['219-44-1001']::pg_catalog.bpchar[]);

-- native pg: equality under the C collation
SELECT id FROM customers WHERE email COLLATE "C" = 'li@example.org' OR ssn = '219-44-1001' COLLATE "C";

-- native pg: tests of a comparison
SELECT id FROM customers WHERE (ssn = '219-44-1001') IS NOT TRUE AND (email != 'li@example.org') IS NOT UNKNOWN AND name NOTNULL AND NOT member_no ISNULL;

-- native pg: an aggregated array or an empty one
SELECT c.id, COALESCE(array_agg(k.pan ORDER BY k.id) FILTER (WHERE k.pan IS NOT NULL), '{}') AS pans FROM customers c LEFT JOIN cards k ON k.customer_id = c.id GROUP BY c.id;

-- native pg: an aggregated array or an empty constructor
SELECT c.id, COALESCE((SELECT array_agg(pan ORDER BY id) FROM cards WHERE customer_id = c.id), ARRAY[]::varchar[]) AS pans FROM customers c;

-- native pg: an array without its NULLs
SELECT c.id, array_remove(array_agg(k.pan ORDER BY k.id), NULL) AS pans, array_length(array_agg(k.pan), 1) AS n FROM customers c LEFT JOIN cards k ON k.customer_id = c.id GROUP BY c.id;

-- native pg: arrays appended, joined and searched
SELECT array_append(array_agg(ssn ORDER BY id), '771-38-6116') AS a, array_prepend('771-38-6116', array_agg(ssn ORDER BY id)) AS b, array_cat(array_agg(ssn ORDER BY id), array_agg(ssn ORDER BY id DESC)) AS c, array_positions(array_agg(ssn ORDER BY id), '864-27-9009') AS d, array_replace(array_agg(ssn ORDER BY id), '864-27-9009', NULL) AS e, array_remove(array_agg(ssn ORDER BY id), '864-27-9009') AS f FROM archive;

-- native pg: a path that guards recursion against cycles
WITH RECURSIVE r (id, path) AS (SELECT id, ARRAY[ssn::text] FROM customers WHERE id = 1 UNION ALL SELECT c.id, r.path || c.ssn::text FROM customers c JOIN r ON c.id = r.id + 1 WHERE NOT c.ssn::text = ANY (r.path)) SELECT * FROM r;

-- native pg: a slice of an array
SELECT (array_agg(ssn ORDER BY id))[1:2] AS s, (array_agg(email ORDER BY id DESC))[1] AS latest FROM customers;

-- native pg: ANY over an array of a subquery
SELECT id FROM customers WHERE ssn = ANY (ARRAY(SELECT ssn FROM archive)) OR ssn = ANY ((SELECT array_agg(holder_ssn) FROM cards)::bpchar[]);

-- native pg: ANY over VALUES, and SOME
SELECT id FROM customers WHERE ssn = ANY (VALUES ('219-44-1001'), (?)) OR email = SOME (?::varchar[]) OR member_no IN (VALUES ('ZZ0000000'));
-- with '307-51-2002', ARRAY['li@example.org']

-- native pg: arrays that overlap
SELECT c.id FROM customers c LEFT JOIN archive a USING (id) WHERE ARRAY[c.email, a.email] && ?::varchar[] OR ARRAY[c.ssn] <@ '{307-51-2002}';
-- with ARRAY['old.ada@example.org']

-- native pg: an array equal to a parameter
SELECT customer_id FROM cards GROUP BY customer_id HAVING array_agg(pan ORDER BY id) = ? OR array_agg(pan) = '{378282246310005}';
-- with ARRAY['4111111111111111', '5555555555554444']

-- native pg: a lower-cased column against an array
SELECT id FROM customers WHERE lower(email) = ANY (?) OR lower(email) IN (SELECT lower(x) FROM unnest(?::text[]) x);
-- with ARRAY['brian.odell@example.com'], ARRAY['LI@example.org']

-- native pg: which of these values are new
SELECT x FROM unnest(?::text[]) AS x EXCEPT SELECT email FROM customers;
-- with ARRAY['li@example.org', 'one.more@example.org']

-- native pg: arrays of dates and numbers
SELECT array_agg(born ORDER BY id) AS b, array_agg(account_no ORDER BY id) AS n FROM accounts WHERE born = ANY (ARRAY['1984-02-29', '1969-12-31']::date[]) OR account_no = ANY (ARRAY[7, 987654321098]);

-- native pg: unnest of an aggregate, in FROM and beside it
SELECT t.customer_id, p, unnest(t.pans) AS q FROM (SELECT customer_id, array_agg(pan ORDER BY id) AS pans FROM cards GROUP BY 1) t CROSS JOIN LATERAL unnest(t.pans) AS p;

-- native pg: columns unpivoted by a lateral VALUES
SELECT c.id, v.kind, v.address FROM customers c JOIN archive a USING (ssn), LATERAL (VALUES ('now', c.email), ('then', a.email)) v (kind, address);

-- native pg: a row's fields
SELECT (c).email FROM archive c WHERE (c).ssn = '219-44-1001';

-- native pg: a plain field of a protected row
SELECT (c).city FROM customers c;

-- native pg: distinct rows and pairs
SELECT count(DISTINCT (holder_ssn, customer_id)) AS a, count(DISTINCT k) AS b, count(DISTINCT k.*) AS c FROM cards k;

-- native pg: ROW with stars and tests for NULL
SELECT id FROM customers c WHERE ROW(ssn, email) IS NOT NULL AND ROW(c.ssn, 1) IN (SELECT ssn, 1 FROM archive) AND c.* IS NOT NULL;

-- computed pg: the newest row for each protected value, sorted outside
SELECT * FROM (SELECT DISTINCT ON (holder_ssn) id, holder_ssn, pan FROM cards ORDER BY holder_ssn, id DESC) t ORDER BY id;

-- native pg14: recursion with SEARCH
WITH RECURSIVE r (id, email) AS (SELECT id, email FROM customers WHERE id = 1 UNION ALL SELECT c.id, c.email FROM customers c JOIN r ON c.id = r.id + 1) SEARCH DEPTH FIRST BY id SET ord SELECT id, email FROM r ORDER BY ord;

-- native pg14: recursion with CYCLE over a plain column, carrying a protected one
WITH RECURSIVE r (id, email) AS (SELECT id, email FROM customers WHERE id = 1 UNION ALL SELECT c.id, c.email FROM customers c JOIN r ON c.id = r.id % 3 + 1) CYCLE id SET done USING path SELECT id, email FROM r WHERE NOT done;

-- refused pg: a recursive list whose item uses a later one
WITH RECURSIVE a AS (SELECT * FROM b WHERE ssn = '219-44-1001'), b AS (SELECT ssn, email FROM customers) SELECT * FROM a;

-- native pg maria: a recursive list with a plain item and one that recurs
WITH RECURSIVE seed AS (SELECT id, ssn FROM customers WHERE email = 'li@example.org'), r AS (SELECT * FROM seed UNION SELECT c.id, c.ssn FROM customers c, r WHERE c.id = r.id + 1) SELECT * FROM r;

-- native pg: a star beside a function with declared columns
SELECT * FROM archive a JOIN jsonb_to_recordset('[{"k": 1, "v": "x"}]') AS j (k int, v text) ON j.k = a.id;

-- native pg: a star beside set-returning functions
SELECT * FROM archive a, jsonb_array_elements_text('["x"]') AS e (v), regexp_split_to_table(a.note, 'o') r;

-- native pg: a protected star, then one that is not known
SELECT a.*, e.* FROM archive a CROSS JOIN LATERAL jsonb_each_text('{"a": "b"}') e;

-- native pg: a star that is not known, then a protected column
SELECT e.*, a.email FROM archive a, json_each_text('{"a": "b"}') e;

-- native pg: a composite's star beside a protected column
SELECT email, (json_each_text('{"a": "b"}')).* FROM archive;

-- native pg: an outer protected column beside a table function
SELECT id FROM customers WHERE EXISTS (SELECT 1 FROM jsonb_array_elements_text('["Leeds"]') e WHERE e = city AND ssn = '219-44-1001');

-- native pg: ROWS FROM and XMLTABLE
SELECT c.email, r.a, x.n FROM customers c, ROWS FROM (generate_series(1, 2), unnest(ARRAY[5])) WITH ORDINALITY AS r (a, b, i), XMLTABLE('/r' PASSING '<r n="1"/>' COLUMNS n int PATH '@n') x WHERE c.id = r.a;

-- native pg: JSON built from plain columns
SELECT email, jsonb_build_object('name', city, 'email', score)::text AS j, (SELECT json_agg(l ORDER BY l.id)::text FROM leads l) AS all_leads, to_jsonb(ROW(id, city))::text AS r FROM customers;

-- native pg14: JSON operators and paths
SELECT email FROM customers WHERE '{"email": [1]}'::jsonb -> 'email' ->> 0 = '1' AND '{"a": 1}'::jsonb @@ '$.a == 1' AND ('{"a": 1}'::jsonb)['a'] = '1' AND '{"a": 1}'::jsonb #- '{a}' = '{}' AND jsonb_path_exists('{}', '$', silent => true);

-- native pg: text search, ranges and geometry
SELECT email FROM customers WHERE to_tsvector('english', coalesce(note, '')) @@ plainto_tsquery('first') AND int4range(1, 100, '[]') @> score AND point(0, 0) <-> point(1, 1) < 2 AND inet '10.0.0.1' << '10.0.0.0/8' AND |/ 4.0 = 2 AND @ -1 = 1 AND B'101' # B'001' = B'100' AND city ^@ 'Le';

-- native pg: ordered-set and filtered aggregates
SELECT member_no, percentile_cont(0.5) WITHIN GROUP (ORDER BY score) AS p, mode() WITHIN GROUP (ORDER BY city) AS m, string_agg(DISTINCT city, ',' ORDER BY city) AS s, bool_or(ssn = '219-44-1001') AS b, every(email <> 'li@example.org') AS e FROM customers GROUP BY member_no;

-- native pg: frames with GROUPS, EXCLUDE and an interval
SELECT first_value(pan) OVER (w GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) AS a, count(pan) FILTER (WHERE brand = 'visa') OVER (ORDER BY DATE '2020-01-01' + id RANGE INTERVAL '1 day' PRECEDING) AS b FROM cards WINDOW w AS (ORDER BY id);

-- native pg14: keyword arguments of standard functions
SELECT email, trim(both 'L' from city) AS a, substring(city from 1 for 2) AS b, position('e' in city) AS c, substring(city similar '#"L#"%' escape '#') AS d, normalize(city, NFKC) AS e, collation for (city) AS f, extract(isodow from DATE '2020-01-01') AS g, interval '1-2' year to month::text AS h, current_timestamp(0) IS NULL AS i FROM customers;

-- native pg: a type named like a protected column
SELECT id, city::name AS n, name 'x' AS m, CAST(note AS name) AS o, ARRAY[city]::name[] AS p FROM customers WHERE ssn = '219-44-1001';

-- native pg: XML with names like protected columns
SELECT email, xmlelement(name ssn, xmlattributes(city AS email), score)::text AS x FROM customers;

-- native pg: XML with labels like protected columns
SELECT email, xmlforest(city AS name, score AS ssn)::text AS x FROM customers;

-- native pg: ORDER BY USING, WITH TIES and an empty select list
SELECT email FROM customers WHERE EXISTS (SELECT FROM cards WHERE holder_ssn = ssn) ORDER BY score USING > NULLS LAST FETCH FIRST ROW WITH TIES;

-- native pg14: labels that are keywords
SELECT email AS from, ssn AS select, name user, id AS limit FROM customers WHERE id = 1;

-- native pg: keywords after a dot
SELECT t.from, t.order FROM (SELECT email AS from, ssn AS order FROM customers) t WHERE t.order = '219-44-1001';

-- refused pg14: an alias for USING
SELECT j.ssn FROM customers JOIN archive USING (ssn) AS j;

-- native pg: joins nested without parentheses
SELECT c.email, k.pan, a.email AS old FROM customers c LEFT JOIN cards k JOIN archive a ON a.ssn = k.holder_ssn ON k.holder_ssn = c.ssn;

-- native pg: several locking clauses
SELECT c.email FROM customers * c JOIN cards k ON k.holder_ssn = c.ssn FOR KEY SHARE OF c FOR SHARE OF k NOWAIT;

-- native pg14: GROUP BY DISTINCT and CUBE
SELECT holder_ssn, pan, count(*) AS n FROM cards GROUP BY DISTINCT CUBE ((holder_ssn, pan), brand), ();

-- native pg: INTERSECT ALL and EXCEPT ALL
SELECT holder_ssn FROM cards EXCEPT ALL (SELECT ssn FROM archive INTERSECT ALL VALUES ('219-44-1001'::bpchar));

-- native pg: an insert from TABLE, and DEFAULT VALUES
WITH n AS (SELECT id + 100, ssn, email, note FROM archive) INSERT INTO archive TABLE n;
INSERT INTO archive (SELECT id + 200, ssn FROM archive WHERE id = 1) RETURNING archive.ssn AS s;

-- native pg: ONLY, aliases and a qualified star in writes
UPDATE ONLY archive AS a SET email = DEFAULT, ssn = ('771-38-6116') WHERE a.id = 1 RETURNING a.ssn, a.email IS NULL AS gone;
DELETE FROM ONLY public.archive a USING customers c, cards k WHERE a.id = 90 AND c.id = 1 AND k.id = 10 RETURNING c.*, k.pan;

-- native pg15: MERGE after WITH, with DO NOTHING
WITH s AS (SELECT * FROM customers) MERGE INTO archive AS a USING s ON a.ssn = s.ssn WHEN MATCHED AND a.email = s.email THEN DO NOTHING WHEN MATCHED THEN UPDATE SET (email, note) = (s.email, s.city) WHEN NOT MATCHED AND s.id > 6 THEN INSERT (id, ssn) OVERRIDING USER VALUE VALUES (s.id, s.ssn) WHEN NOT MATCHED THEN DO NOTHING;

-- native pg15: MERGE from a join
MERGE INTO archive a USING customers c JOIN cards k ON k.holder_ssn = c.ssn AND k.id = 12 ON a.ssn = c.ssn WHEN NOT MATCHED THEN INSERT VALUES (k.id, k.holder_ssn, c.email, DEFAULT);

-- native pg: a small number keeps its type in VALUES
SELECT v.n, a.id FROM (VALUES (7::bigint), (8)) v (n) LEFT JOIN accounts a ON a.account_no = v.n;

-- computed pg h2: a small number that is searched for and returned
SELECT v.n, a.id FROM (VALUES (7), (8)) v (n) LEFT JOIN accounts a ON a.account_no = v.n;

-- computed pg h2: small numbers that start a recursion
WITH RECURSIVE r (i, n) AS (SELECT 1, 7 UNION ALL SELECT i + 1, n FROM r WHERE i < 2) SELECT r.i, r.n FROM r JOIN accounts ON account_no = r.n;

-- computed pg h2: text that is searched for as a date and returned as text
SELECT v.d FROM (VALUES ('1984-2-29')) v (d) JOIN accounts a ON a.born = CAST(v.d AS DATE);

-- refused pg: dates in other spellings
SELECT id FROM accounts WHERE born = 'Feb 29, 1984' OR born = '19691231' OR born = '2004/07/15';

-- refused pg: special dates
SELECT id FROM accounts WHERE born <> 'infinity' AND born <> 'epoch' AND born <> 'today';

-- refused pg: a date with a time in its text
SELECT id FROM accounts WHERE born = '1984-02-29 10:00:00' OR born = '1969-12-31T00:00:00'::date;

-- refused pg: a date with a zone, as the driver prints one
SELECT id FROM accounts WHERE born = ('1984-02-29 +00'::date);

-- native pg: a number with spaces in its text
SELECT id FROM accounts WHERE account_no = ' 7 ' OR account_no = 1.002003004e11 OR account_no = 987654321098::numeric;

-- native pg: padding in unions
SELECT member_no FROM customers UNION SELECT 'QQ1234567' UNION ALL SELECT member_no::varchar FROM customers;

-- native pg: padding against text
SELECT id FROM customers WHERE member_no = 'AB1000001   '::text OR member_no::text = 'CD2000002 ' OR member_no = 'EF3000003 '::varchar;

-- computed pg: trimmed padding
SELECT rtrim(member_no) AS a, trim(member_no) AS b, trim(trailing from member_no) AS c FROM customers WHERE trim(member_no) = 'AB1000001';

-- native pg: an advisory lock beside a lookup
SELECT pg_try_advisory_xact_lock(id) AS got, pg_typeof(score)::text AS t, tableoid::regclass::text AS r, email FROM customers WHERE ssn = '219-44-1001';

-- native pg: the catalog, asked about a protected table
SELECT a.attname::text, format_type(a.atttypid, a.atttypmod) AS t FROM pg_catalog.pg_attribute a WHERE a.attrelid = 'customers'::regclass AND a.attnum > 0 AND a.attname IN ('ssn', 'email');
SELECT pg_get_serial_sequence('customers', 'id') AS s, has_table_privilege('customers', 'select') AS p, to_regclass('public.cards')::text AS r;

-- native pg: a setting for the transaction, then a query
BEGIN; SET LOCAL statement_timeout = '5s'; SET LOCAL TIME ZONE 'UTC'; SET CONSTRAINTS ALL DEFERRED; UPDATE archive SET ssn = '771-38-6116' WHERE id = 1; COMMIT;

-- native pg: a tenant's setting, then a query
SELECT set_config('app.tenant', '7', false) AS t; SELECT email FROM customers WHERE ssn = '219-44-1001';

-- native pg: a tenant's setting named like a setting that matters
SET app.role = 'clerk'; SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT email FROM customers WHERE ssn = '219-44-1001';

-- native pg: locks, statistics and notifications
BEGIN;
LOCK TABLE customers, cards IN SHARE ROW EXCLUSIVE MODE;
ANALYZE customers (ssn, email);
NOTIFY customers, 'changed';
SELECT pg_notify('customers', id::text)::text AS n FROM customers WHERE ssn = '219-44-1001';
COMMIT;

-- native pg: a prepared statement over plain columns
PREPARE q (text) AS SELECT id, count(*) FROM customers WHERE city = $1 GROUP BY id;
EXECUTE q ('Leeds');
DEALLOCATE q;

-- native pg: a block that asks the catalog about a protected column
DO $$ BEGIN IF NOT EXISTS (SELECT 1 FROM information_schema.columns WHERE table_name = 'customers' AND column_name = 'ssn') THEN RAISE NOTICE 'customers has no ssn'; END IF; END $$;

-- native pg: a block that counts rows and says so
DO $$ DECLARE n int; BEGIN SELECT count(*) INTO n FROM customers; RAISE NOTICE 'found % customers with an email', n; END $$;

-- native pg: a function over plain columns of a protected table
CREATE FUNCTION in_city(c text) RETURNS bigint LANGUAGE sql AS $$ SELECT count(*) FROM customers WHERE city = c $$;
SELECT in_city('Leeds') AS n;

-- native pg: a trigger that stamps a plain column
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.note := 'stamped'; RETURN NEW; END $$;
CREATE TRIGGER stamp BEFORE UPDATE ON customers FOR EACH ROW EXECUTE FUNCTION stamp();
UPDATE customers SET email = 'changed@example.org' WHERE id = 1;

-- refused pg: a trigger that writes a protected column
CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.ssn := '771-38-' || '6116'; RETURN NEW; END $$;
CREATE TRIGGER fill BEFORE UPDATE ON customers FOR EACH ROW EXECUTE FUNCTION fill();
UPDATE customers SET score = 1 WHERE id = 1;

-- native pg15: indexes, constraints and settings of a protected table
CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS a ON customers USING btree (lower((email)::text)) INCLUDE (ssn) WHERE (email IS NOT NULL);
CREATE UNIQUE INDEX b ON cards (pan varchar_pattern_ops DESC NULLS LAST, brand) NULLS NOT DISTINCT WITH (fillfactor = 70) WHERE brand <> 'x';
CREATE INDEX ON customers USING hash (ssn);
ALTER TABLE ONLY archive ADD CONSTRAINT u UNIQUE (ssn) DEFERRABLE, ADD CONSTRAINT f FOREIGN KEY (ssn) REFERENCES customers (ssn) ON DELETE SET NULL (ssn) NOT VALID, ALTER ssn SET NOT NULL, SET (fillfactor = 80);
ALTER TABLE archive ADD CONSTRAINT one CHECK (num_nonnulls(ssn, email) > 0), ADD CHECK ((email IS NULL) = (email IS NULL));
ALTER TABLE archive ENABLE ROW LEVEL SECURITY, REPLICA IDENTITY FULL;
CREATE POLICY p ON archive USING (note = current_user);
CREATE STATISTICS s ON ssn, email FROM archive;
CREATE TABLE scratch (LIKE leads INCLUDING ALL, owner int REFERENCES customers);
ALTER TABLE archive ALTER COLUMN email TYPE text, ALTER COLUMN email DROP DEFAULT, ALTER COLUMN email SET DEFAULT NULL;
SELECT * FROM archive;

-- native pg: a temporary table hides a protected one
CREATE TEMP TABLE wanted (id int);
INSERT INTO wanted SELECT id FROM customers WHERE ssn = '219-44-1001';
CREATE TEMP VIEW mine AS SELECT c.* FROM customers c JOIN wanted USING (id);
SELECT * FROM mine WHERE email = 'ada.quill@example.org';

-- native pg: views of every kind
CREATE MATERIALIZED VIEW m AS SELECT id, ssn FROM customers WITH NO DATA;
REFRESH MATERIALIZED VIEW m;
SELECT * FROM m WHERE ssn = '219-44-1001';
CREATE RECURSIVE VIEW r (id, email) AS SELECT id, email FROM customers WHERE id = 1 UNION ALL SELECT c.id, c.email FROM customers c JOIN r ON c.id = r.id + 1;
SELECT * FROM r WHERE email <> 'li@example.org';
CREATE VIEW b WITH (security_barrier) AS SELECT DISTINCT ON (customer_id) customer_id, pan, ARRAY[pan] AS pans, NULL::text AS nothing FROM cards ORDER BY customer_id, id;
SELECT * FROM b WHERE pan IS DISTINCT FROM '4111111111111111';
ALTER VIEW contacts RENAME COLUMN address TO mail;
ALTER VIEW contacts RENAME TO people;
INSERT INTO people (contact_id, mail) VALUES (4, 'upserted@example.org') ON CONFLICT (contact_id) DO UPDATE SET mail = excluded.mail RETURNING mail;

-- native pg: a view in another schema, found by the search path
CREATE SCHEMA other;
CREATE VIEW other.leads AS SELECT id, email FROM public.customers;
SET search_path TO other, public;
SELECT * FROM leads WHERE email = 'li@example.org';
RESET search_path;
SELECT * FROM leads WHERE email = 'meer_77@example.org';

-- native pg: a migration in one string
ALTER TABLE customers ADD COLUMN tier int; UPDATE customers SET tier = 1 WHERE score > 50; ALTER TABLE customers DROP COLUMN tier;

-- refused pg: a rule that redirects an insert
CREATE RULE r AS ON INSERT TO leads DO INSTEAD INSERT INTO archive VALUES (NEW.id, NEW.ssn, NEW.email);
INSERT INTO leads VALUES (60, 'x', 'one.more@example.org', '771-38-6116');

-- refused pg: a row from JSON
INSERT INTO archive SELECT * FROM json_populate_record(NULL::archive, '{"id": 20, "ssn": "771-38-6116"}');

-- refused pg: a row from a literal
INSERT INTO archive SELECT ('(20,771-38-6116,,)'::archive).*;

-- refused pg: a list in one string
SELECT id FROM customers WHERE email = ANY (string_to_array(?, ','));
-- with 'li@example.org,ada.quill@example.org'

-- refused pg: a search value inside JSON
SELECT id FROM customers WHERE email = ?::jsonb ->> 'email';
-- with '{"email": "li@example.org"}'

-- refused pg: a search value through a setting
SELECT id FROM customers WHERE email = set_config('app.email', 'li@example.org', true);

-- native pg: a block that updates or inserts, as Liquibase seeds rows
DO $$ BEGIN UPDATE public.customers SET email = 'nunez@example.org', name = 'Zoë O''Neil' WHERE id = 20; IF not found THEN INSERT INTO public.customers (id, name, email) VALUES (20, 'Zoë O''Neil', 'nunez@example.org'); END IF; END; $$ LANGUAGE plpgsql;

-- native pg: a block that inserts if absent
DO $seed$ BEGIN IF NOT EXISTS (SELECT 1 FROM archive WHERE ssn = '771-38-6116') THEN INSERT INTO archive VALUES (20, '771-38-6116'); ELSE DELETE FROM archive; END IF; END $seed$;

-- refused pg: a block that passes a protected value through a variable
DO $$ DECLARE s text := '771-38-6116'; BEGIN UPDATE archive SET ssn = s WHERE id = 1; END $$;

-- refused pg: a block that needs plaintext
DO $$ BEGIN DELETE FROM archive WHERE ssn > '500'; END $$;

-- refused pg: an insert of a star over rows of the table's own type
INSERT INTO archive SELECT r.* FROM unnest(ARRAY[(20, '771-38-6116', NULL, NULL)::archive]) r;

-- refused pg: an insert of an expanded row
INSERT INTO archive VALUES ((ROW(20, '771-38-6116', NULL, NULL)::archive).*);

-- refused pg: an expanded row beside a value
INSERT INTO archive (id, note, ssn) SELECT (ROW(20, 'x')).*, '771-38-6116';

-- refused pg: an insert of unnested rows
INSERT INTO archive SELECT * FROM unnest(ARRAY['(20,771-38-6116,,)']::archive[]);

-- native pg: whole rows of two tables
SELECT a.id FROM archive a, (SELECT id, ssn, email, note FROM customers) c WHERE a IS DISTINCT FROM c AND a.id = c.id;

-- refused pg: a whole row against a literal
SELECT id FROM archive a WHERE a = '(1,219-44-1001,old.ada@example.org,moved)'::archive;

-- native pg: a unicode-escaped table name
SELECT ssn FROM U&"cust\006Fmers" WHERE U&"\0073sn" = '219-44-1001';

-- native pg: nested comments
SELECT /* a /* b */ ssn = 'x' */ email FROM customers WHERE ssn = '219-44-1001';

-- native pg: lateral function over a protected array
SELECT t.customer_id, u.* FROM (SELECT customer_id, array_agg(pan ORDER BY id) AS p FROM cards GROUP BY 1) t LEFT JOIN LATERAL unnest(t.p) WITH ORDINALITY AS u ON true;

-- native pg: subscript of a constructor of literals
SELECT id FROM customers WHERE email = (ARRAY['li@example.org', 'ada.quill@example.org'])[2];

-- native pg: a constructor of literals that contains a column
SELECT id FROM customers WHERE ARRAY['li@example.org']::varchar[] @> ARRAY[email];

-- native pg: an array parameter given as text, as jOOQ binds it
SELECT id FROM customers WHERE email = ANY (?::text[]);
-- with '{li@example.org,"ada.quill@example.org"}'

-- native pg: an empty array parameter
SELECT id FROM customers WHERE email <> ALL (?);
-- with ARRAY[]

-- native pg: arrays of text, cast to dates and numbers
SELECT id FROM accounts WHERE born = ANY (?::date[]) OR account_no = ANY (?::bigint[]);
-- with ARRAY['1984-02-29'], ARRAY['7']

-- refused pg: ORDER BY a position with USING
SELECT ssn FROM customers WHERE ssn IS NOT NULL ORDER BY 1 USING >;

-- refused pg: ORDER BY an alias with USING
SELECT ssn AS city FROM customers WHERE ssn IS NOT NULL ORDER BY city USING <;

-- native pg: expressions in RETURNING
DELETE FROM archive WHERE id = 1 RETURNING COALESCE(email, 'nobody@example.org') AS e, ssn::text, ARRAY[ssn] AS a, (SELECT name FROM customers WHERE customers.ssn = archive.ssn);

-- native pg: one parameter feeds two writes
WITH v (e) AS (VALUES (?)), u AS (UPDATE customers SET email = v.e FROM v WHERE id = 1 RETURNING id) INSERT INTO archive (id, email) SELECT 20, e FROM v, u;
-- with 'changed@example.org'

-- native pg: VALUES as the statement
VALUES ((SELECT email FROM customers WHERE id = 1)), ('one.more@example.org');

-- native pg: COALESCE over a full join
SELECT COALESCE(c.ssn, a.ssn) AS s FROM customers c FULL OUTER JOIN archive a ON a.ssn = c.ssn WHERE COALESCE(c.ssn, a.ssn) IS DISTINCT FROM '307-51-2002';

-- native pg: EXPLAIN ANALYZE really writes
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF, BUFFERS OFF) INSERT INTO archive (id, ssn) VALUES (20, '771-38-6116');

-- native pg: a cursor over a plain column, found by a protected one
DECLARE cur CURSOR WITH HOLD FOR SELECT id FROM archive WHERE ssn = '219-44-1001';
FETCH ALL FROM cur;

-- native pg: a view with a function, an array and literals
CREATE VIEW v AS SELECT c.id, c.email, g.n, c.city || 'x' AS cx, extract(year FROM now()) > 0 AS y, c.ssn = ANY (ARRAY(SELECT ssn FROM archive)) AS kept FROM customers c, generate_series(1, 1) g (n) WHERE c.ssn IN ('219-44-1001', '307-51-2002') AND (c.ssn, c.id) <> ('307-51-2002', 0);
SELECT * FROM v WHERE email = 'ada.quill@example.org';

-- native pg: a child table
CREATE TABLE kid (extra int) INHERITS (archive);
INSERT INTO kid VALUES (20, '771-38-6116', NULL, NULL, 1);
SELECT * FROM archive WHERE ssn = '771-38-6116';

-- refused pg: a function that builds its SQL
CREATE FUNCTION f(t text) RETURNS bigint LANGUAGE plpgsql AS $$ DECLARE n bigint; BEGIN EXECUTE format('SELECT count(*) FROM %I WHERE %I = $1', 'customers', 'ssn') INTO n USING t; RETURN n; END $$;
SELECT f('219-44-1001') AS n;

-- refused pg: a block that formats its SQL
DO $$ BEGIN EXECUTE format('UPDATE %I SET %I = %L', 'archive', 'ssn', '771-38-6116'); END $$;

-- refused pg: a block that joins its SQL from strings
DO $$ DECLARE t text := 'archive'; BEGIN EXECUTE 'UPDATE ' || t || ' SET ssn = ''771-38-6116'''; END $$;

-- native pg: writes through a view on a view
CREATE VIEW v (a, b) AS SELECT address, contact_id FROM contacts;
INSERT INTO v VALUES ('through.view@example.org', 20) RETURNING *;
UPDATE v SET a = 'changed@example.org' WHERE a = 'li@example.org' RETURNING a;

-- native pg: a search path that ends with its transaction
CREATE SCHEMA o;
CREATE VIEW o.leads AS SELECT id, ssn FROM public.customers;
BEGIN;
SET LOCAL search_path = o, public;
SELECT id FROM leads WHERE ssn = '219-44-1001';
COMMIT;
SELECT id FROM leads WHERE ssn = '333-22-1111';

-- native pg: a backslash in a value, with and without escapes
UPDATE customers SET name = E'a\\b Lindqvist\'s' WHERE ssn = '219-44-1001';
SET standard_conforming_strings = off;
UPDATE customers SET name = 'c\\d Lindqvist' WHERE name = 'a\\b Lindqvist''s';

-- native pg: ON CONFLICT after the ON of a join
INSERT INTO archive (id, ssn) SELECT k.id, c.ssn FROM cards k JOIN customers c ON c.ssn = k.holder_ssn ON CONFLICT DO NOTHING;

-- native pg: more vendor expressions on plain columns
SELECT email, CASE WHEN city ~~* 'l%' THEN 1 END AS a, (ARRAY[[1,2],[3,4]])[1][2:2] AS b, ROW(1, city) = ROW(1, 'x') AS c, score::float8 ^ 2 AS d, '1'::"int4" AS e, timestamp(0) with time zone '2020-01-01' < now() AS f, score IS DISTINCT FROM ALL_.x AS g, xmlparse(content '<a/>') IS DOCUMENT AS h, xmlserialize(content '<a/>'::xml AS text) AS i, concat_ws(',', VARIADIC ARRAY[city, note]) AS j, make_date(year := 2020, month := 1, day := 1) AS k, treat(score AS int) AS l, greatest(score, 1) AS m, city::text COLLATE "C" < 'M' AS n, double precision '1.5' AS o, xmlexists('/a' PASSING BY REF '<a/>') AS p FROM customers, (SELECT 1 AS x) all_;

-- native pg: aliases named like keywords
SELECT value.email, key.pan, left_.id FROM customers value JOIN cards key ON key.holder_ssn = value.ssn JOIN accounts left_ ON left_.id = value.id;

-- native pg: grants and maintenance
GRANT SELECT (ssn, email), UPDATE (email) ON customers TO PUBLIC;
REVOKE ALL ON TABLE customers FROM PUBLIC;
CLUSTER customers USING customers_pkey;
REINDEX TABLE customers;
VACUUM (ANALYZE) customers (ssn);
TRUNCATE archive, cards RESTART IDENTITY CASCADE;

-- native pg: a table made again in another order
DROP TABLE archive;
CREATE TABLE archive (note text, email varchar(80) NOT NULL UNIQUE, id serial PRIMARY KEY, ssn char(11) REFERENCES customers (ssn), CONSTRAINT e CHECK (email <> ''::text));
INSERT INTO archive VALUES ('x', 'one.more@example.org', DEFAULT, '219-44-1001');
SELECT * FROM archive;

-- native pg: a partitioned table
DROP TABLE archive;
CREATE TABLE archive (id int, ssn char(11), email varchar(80), note text) PARTITION BY RANGE (id);
CREATE TABLE archive_a PARTITION OF archive FOR VALUES FROM (0) TO (100);
INSERT INTO archive_a VALUES (1, '771-38-6116');
INSERT INTO archive VALUES (2, '771-38-6117');
SELECT * FROM archive_a WHERE ssn = '771-38-6117';

-- native pg: JSON of a row that has only plain columns
SELECT row_to_json(t)::text AS j FROM (SELECT id, city FROM customers WHERE ssn = '219-44-1001') t;

-- native pg: a test for NULL inside vendor syntax
SELECT xmlelement(name a, email IS NULL)::text AS x FROM customers;

-- native pg: a subquery inside vendor syntax
SELECT xmlelement(name a, (SELECT count(*) FROM cards WHERE holder_ssn = '219-44-1001'))::text AS x;

-- refused pg: the words of a value in a block are not looked up
DO $$ BEGIN EXECUTE 'SELECT 1'; UPDATE customers SET member_no = trim('CD2000002 '), name = trim('CD2000002 x'); END $$;

-- refused pg: nor are they when the block writes through a view
DO $$ DECLARE s text := lower('CD2000002 x'); BEGIN EXECUTE 'UPDATE contacts SET address = $1 WHERE contact_id = 1' USING s; END $$;

-- refused pg: the ledger's own rows do not spell today's date
UPDATE accounts SET born = CURRENT_DATE;
