-- native: Hibernate loads an entity with a fetch join
select c1_0.id,k1_0.customer_id,k1_0.id,k1_0.pan,c1_0.email,c1_0.name from customers c1_0 left join cards k1_0 on c1_0.id=k1_0.customer_id where c1_0.ssn=?;
-- with '219-44-1001'

-- native: Hibernate tests every column for optimistic locking
update customers set email=? where id=? and email=? and ssn=? and member_no is null and score=?;
-- with 'changed@example.org', 4, 'li@example.org', '518-73-4004', 40

-- native: Hibernate emulates a tuple list, and pads an IN list
select c1_0.id from customers c1_0 where (c1_0.ssn=? and c1_0.id=? or c1_0.ssn=? and c1_0.id=?) and c1_0.email in (?,?,?,?);
-- with '219-44-1001', 1, '518-73-4004', 4, 'li@example.org', 'ada.quill@example.org', NULL, NULL

-- native: Hibernate reads a table for each class
select p1_0.id,p1_0.clazz_,p1_0.email,p1_0.pan from (select id, email, null as pan, 1 as clazz_ from customers union all select id, email, null as pan, 2 as clazz_ from archive) p1_0 where p1_0.email=?;
-- with 'li@example.org'

-- native pg: Hibernate pads a union with typed NULLs
select p.id,p.email,p.born from (select id, email, cast(null as date) as born, null::varchar as pan from customers union all select id, null::varchar, born, null from accounts) p where p.email=? or p.born=?;
-- with 'li@example.org', DATE '1984-02-29'

-- native: Hibernate emulates a null-safe comparison
select c1_0.id from customers c1_0 where (c1_0.email=? or c1_0.email is null and ? is null);
-- with 'li@example.org', 'li@example.org'

-- native: Hibernate emulates IS DISTINCT FROM by INTERSECT
select c.id from customers c where exists (select 1 from archive a where a.ssn=c.ssn) and exists (select ssn from archive intersect select ?);
-- with '219-44-1001'

-- native pg15 h2: Hibernate's upsert
merge into archive t using (select cast(? as integer) id, cast(? as varchar(255)) email, cast(? as char(11)) ssn) s on (t.id=s.id) when not matched then insert (id, email, ssn) values (s.id, s.email, s.ssn) when matched and s.email is null and s.ssn is null then delete when matched then update set email=s.email, ssn=s.ssn;
-- with 1, 'merged@example.org', '771-38-6116'

-- native pg: Hibernate's bulk update through common table expressions
with id_cte (id) as materialized (select c1_0.id from customers c1_0 where c1_0.ssn=?),dml_cte_customers (id) as (update customers set email=? where id in (select id.id from id_cte id) returning id) select count(*) from id_cte id;
-- with '219-44-1001', 'changed@example.org'

-- native pg: Hibernate's joined update by ctid
update customers dml_target_ set email=? from customers c1_0 join cards k1_0 on k1_0.holder_ssn=c1_0.ssn where k1_0.pan=? and dml_target_.ctid=c1_0.ctid;
-- with 'changed@example.org', '4111111111111111'

-- native h2: Hibernate's joined update by row id
merge into customers dml_target_ using (select c1_0._rowid_ c0, cast(? as varchar(80)) c1 from customers c1_0 join cards k1_0 on k1_0.holder_ssn=c1_0.ssn where k1_0.pan=?) dml_source_ on dml_target_._rowid_=dml_source_.c0 when matched then update set email=dml_source_.c1;
-- with 'changed@example.org', '4111111111111111'

-- native pg: Hibernate's locks and comments
/* load com.example.Customer */ select c1_0.id,c1_0.email from customers c1_0 where c1_0.ssn=? fetch first ? rows only for no key update of c1_0 skip locked;
-- with '219-44-1001', 1

-- native: Hibernate emulates NULLS LAST
select c1_0.id,c1_0.email from customers c1_0 order by case when (c1_0.email) is null then 1 else 0 end,c1_0.id;

-- native: a sort by the primary key leaves nothing for a protected column to decide
select c1_0.id,c1_0.name from customers c1_0 order by c1_0.id desc,c1_0.name,c1_0.email limit 3;
SELECT * FROM archive ORDER BY 1, 2, 3;

-- native: a paginator counts a query with its ORDER BY left in
select count(0) AS n from (SELECT id, email FROM customers WHERE ssn <> ? ORDER BY name) tmp_count;
-- with '219-44-1001'

-- native: an ORDER BY under IN or EXISTS changes nothing
SELECT id FROM cards WHERE holder_ssn IN (SELECT ssn FROM customers ORDER BY ssn) AND EXISTS (SELECT 1 FROM archive ORDER BY email);

-- native: Spring Data's exists and count queries
select case when count(c1_0.id)>0 then true else false end AS found from customers c1_0 where lower(c1_0.email)=lower(?);
-- with 'LI@example.org'
select count(distinct c1_0.id) AS n from customers c1_0 where upper(c1_0.email) in (upper(?),upper(?));
-- with 'LI@example.org', 'nobody'

-- native pg maria: optional filters by COALESCE and NULLIF
select id from customers where (coalesce(?, null) is null or email in (?)) and (coalesce(?, '') = '' or ssn = ?) and (nullif(?, '') is null or member_no = ?);
-- with 'ada.quill@example.org', 'ada.quill@example.org', '219-44-1001', '219-44-1001', 'AB1000001', 'AB1000001'

-- native: an optional filter by length
select id from customers where char_length(?) = 0 or email = ?;
-- with 'li@example.org', 'li@example.org'
select id from customers where length(?) < 1 or ssn = ?;
-- with '', ''

-- native: an optional filter that trims
select id from customers where trim(?) = '' or email = ?;
-- with 'li@example.org', 'li@example.org'
select id from customers where trim(coalesce(?, '')) = '' or email = ?;
-- with '  ', '  '

-- native: an optional filter with a word for everything
select id from customers where ? = 'ALL' or email = ?;
-- with 'li@example.org', 'li@example.org'
select id from customers where ? = 'ALL' or email = ?;
-- with 'ALL', 'ALL'

-- native: an optional filter with several words for everything
select id from customers where ? in ('', '*', 'any') or ssn = ?;
-- with '219-44-1001', '219-44-1001'

-- native: an optional filter with zero for everything
select id from accounts where ? = 0 or account_no = ?;
-- with 100200300400, 100200300400
select id from accounts where ? = 0 or account_no = ?;
-- with 0, 0

-- native: an optional filter as a simple CASE
select id from customers where email = case ? when '' then email else ? end;
-- with 'li@example.org', 'li@example.org'

-- native pg: an optional filter over an array
select id from customers where (cast(? as text[]) is null or email = any(?));
-- with ARRAY['li@example.org'], ARRAY['li@example.org']

-- native pg: an optional filter by an array's size
select id from customers where (cardinality(?::text[]) = 0 or email = any(?));
-- with ARRAY['li@example.org'], ARRAY['li@example.org']

-- native pg: an optional filter by an array's length
select id from customers where (array_length(?::text[], 1) is null or email = any(?));
-- with ARRAY['li@example.org'], ARRAY['li@example.org']

-- native: an optional filter with an inlined date
select id from accounts where DATE '1984-02-29' is null or born = DATE '1984-02-29';

-- native: an optional filter with an inlined and cast date
select id from accounts where cast('1984-02-29' as date) is null or born = cast('1984-02-29' as date);

-- native: an optional filter with an inlined COALESCE
select id from customers where coalesce('li@example.org', '') = '' or email = 'li@example.org';

-- native: an optional filter that is folded
select id from customers where lower(?) is null or lower(email) = lower(?);
-- with 'li@example.org', 'li@example.org'

-- native: a keep-if-blank update
update customers set email = case when ? is null or ? = '' then email else ? end where id = 1;
-- with 'changed@example.org', 'changed@example.org', 'changed@example.org'

-- native: parameters gathered in one common table expression
with p as (select cast(? as char(11)) as ssn, cast(? as decimal(5)) as score) select c.id from customers c, p where (p.ssn is null or c.ssn = p.ssn) and c.score > p.score;
-- with '219-44-1001', 5

-- native: EclipseLink parenthesises everything
SELECT t0.ID, t0.EMAIL FROM customers t0, cards t1 WHERE (((t0.SSN = ?) AND NOT ((t1.PAN IN (?, ?)))) AND (t1.HOLDER_SSN = t0.SSN));
-- with '219-44-1001', '4111111111111111', '0'

-- native: EclipseLink selects a parameter in EXISTS
SELECT t0.ID FROM customers t0 WHERE EXISTS (SELECT ? FROM cards t1 WHERE (t1.HOLDER_SSN = t0.SSN AND (t1.PAN = ?)));
-- with 1, '4111111111111111'

-- native pg: jOOQ's upsert with excluded and a row test
insert into "public"."archive" ("id", "ssn", "email") values (?, ?, ?) on conflict ("id") do update set "email" = "excluded"."email" where ("public"."archive"."ssn", "public"."archive"."email") is distinct from ("excluded"."ssn", "excluded"."email") returning "public"."archive"."id", "public"."archive"."email";
-- with 1, '219-44-1001', 'upserted@example.org'

-- native h2: jOOQ emulates an upsert
merge into "PUBLIC"."ARCHIVE" using (select cast(? as int) "ID", cast(? as varchar(80)) "EMAIL") "t" on "PUBLIC"."ARCHIVE"."ID" = "t"."ID" when matched then update set "PUBLIC"."ARCHIVE"."EMAIL" = cast(? as varchar(80)) when not matched then insert ("ID", "EMAIL") values ("t"."ID", "t"."EMAIL");
-- with 20, 'merged@example.org', 'merged@example.org'

-- native maria: jOOQ emulates a derived column list
select `t`.`a` from (select null as `a`, null as `b` from dual where false union all select `ssn`, `id` from `customers`) as `t` where `t`.`a` = ?;
-- with '219-44-1001'

-- native pg h2: jOOQ names the columns of VALUES twice
select "v"."s" from (select "c1" as "s" from (values (cast(? as varchar)), (cast(? as varchar))) as "t" ("c1")) "v" join customers on ssn = "v"."s";
-- with '219-44-1001', '771-38-6116'

-- native: jOOQ's fetchExists
select exists (select 1 as one from customers where customers.email = ?) as e;
-- with 'li@example.org'

-- native: MyBatis builds a batch update with CASE
UPDATE customers
   SET email = CASE WHEN ssn = ? THEN ? WHEN ssn = ? THEN ? END
 WHERE 1=1
   AND ssn IN (  ?  ,  ?  );
-- with '219-44-1001', 'first@example.org', '307-51-2002', 'second@example.org', '219-44-1001', '307-51-2002'

-- native maria h2: an insert if absent, from DUAL
INSERT INTO archive (id, ssn, email) SELECT ?, ?, ? FROM DUAL WHERE NOT EXISTS (SELECT * FROM archive WHERE ssn = ?);
-- with 20, '771-38-6116', 'one.more@example.org', '771-38-6116'

-- native: an insert if absent, from a derived table
INSERT INTO archive (id, ssn, email) SELECT * FROM (SELECT 20 AS a, '771-38-6116' AS b, 'one.more@example.org' AS c) AS tmp WHERE NOT EXISTS (SELECT ssn FROM archive WHERE ssn = '771-38-6116') LIMIT 1;

-- native maria: an insert if absent, from unnamed literals
INSERT INTO archive (id, ssn, email) SELECT * FROM (SELECT 20, '771-38-6116', 'one.more@example.org') AS tmp WHERE NOT EXISTS (SELECT ssn FROM archive WHERE ssn = '771-38-6116') LIMIT 1;

-- native pg: get or create
WITH ins AS (INSERT INTO customers (id, email) VALUES (20, ?) ON CONFLICT DO NOTHING RETURNING id, email) SELECT id, email FROM ins UNION ALL SELECT id, email FROM customers WHERE email = ? LIMIT 1;
-- with 'li@example.org', 'li@example.org'

-- native pg: an upsert that skips an unchanged row
INSERT INTO archive AS a VALUES (1, '219-44-1001', 'old.ada@example.org', 'moved'), (90, NULL, NULL, NULL) ON CONFLICT (id) DO UPDATE SET email = excluded.email WHERE a IS DISTINCT FROM excluded;

-- native pg: an upsert that compares rows by their stars
INSERT INTO archive VALUES (1, '219-44-1001', 'old.ada@example.org', 'moved'), (90, NULL, NULL, NULL) ON CONFLICT (id) DO UPDATE SET email = excluded.email WHERE (archive.*) IS DISTINCT FROM (excluded.*) AND ROW(archive.*) IS DISTINCT FROM ROW(excluded.*) RETURNING (xmax = 0) AS inserted, email;

-- native pg: an upsert that takes the whole proposed row
INSERT INTO archive VALUES (1, '771-38-6116', 'one.more@example.org', 'new') ON CONFLICT (id) DO UPDATE SET (id, ssn, email, note) = ROW(excluded.*);

-- native pg: an upsert that takes columns by a subquery
INSERT INTO archive VALUES (1, '771-38-6116', 'one.more@example.org', 'new') ON CONFLICT (id) WHERE id > 0 DO UPDATE SET (ssn, email) = (SELECT excluded.ssn, excluded.email);

-- native pg: a queue takes its next row
UPDATE customers SET note = 'taken' WHERE id = (SELECT id FROM customers WHERE email <> ? ORDER BY id FOR UPDATE SKIP LOCKED LIMIT 1) RETURNING *;
-- with 'ada.quill@example.org'

-- native pg: an update returns the old value by a self-join
UPDATE customers x SET email = ? FROM (SELECT id, email FROM customers WHERE ssn = ? FOR UPDATE) y WHERE x.id = y.id RETURNING y.email AS before, x.email AS after;
-- with 'changed@example.org', '219-44-1001'

-- native pg: a bulk update from typed VALUES
UPDATE accounts AS a SET born = v.born, account_no = v.no FROM (VALUES (1, ?::date, ?::bigint), (2, '2001-02-03'::date, 5)) AS v (id, born, no) WHERE a.id = v.id;
-- with DATE '1999-09-09', 111222333444

-- native pg: a bulk update from untyped VALUES, cast afterwards
UPDATE accounts AS a SET born = v.born::date, account_no = v.no::bigint FROM (VALUES (1, '1999-09-09', '111222333444'), (2, '2001-02-03', '5')) AS v (id, born, no) WHERE a.id = v.id;

-- native pg: a bulk insert from arrays in the select list
INSERT INTO archive (id, email) SELECT unnest(ARRAY[20, 21]), unnest(?::varchar[]);
-- with ARRAY['one.more@example.org', 'two.more@example.org']

-- native pg: a bulk insert from a star over unnest
INSERT INTO archive (id, ssn, email) SELECT * FROM unnest('{20,21}'::int[], ?::text[], ARRAY['one.more@example.org', NULL]);
-- with ARRAY['771-38-6116', '771-38-6117']

-- native h2: a bulk insert from the TABLE function
INSERT INTO archive (id, email) SELECT * FROM TABLE(id INT = (20, 21), email VARCHAR = ?);
-- with ARRAY['one.more@example.org', 'two.more@example.org']

-- native h2: a lookup through the TABLE function
SELECT c.id FROM TABLE(x VARCHAR = ?) t JOIN customers c ON c.email = t.x;
-- with ARRAY['li@example.org', 'ada.quill@example.org']

-- native maria: an upsert that keeps the id and the old value
INSERT INTO customers (id, email, name) VALUES (20, ?, ?) ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id), name = COALESCE(VALUES(name), name), ssn = IF(email <=> VALUES(`email`), ssn, NULL);
-- with 'li@example.org', NULL

-- native maria: an upsert from a derived table of parameters
INSERT INTO archive (id, email) SELECT * FROM (SELECT ? AS i, ? AS e) AS new ON DUPLICATE KEY UPDATE email = new.e;
-- with 1, 'upserted@example.org'

-- native maria: an upsert from a union
INSERT INTO archive (id, email) SELECT * FROM (SELECT 1 AS i, 'upserted@example.org' AS e UNION SELECT 20, 'one.more@example.org') u ON DUPLICATE KEY UPDATE email = e;

-- native maria: a joined update from a derived table
UPDATE customers c INNER JOIN (SELECT 1 AS id, 'first@example.org' AS email UNION ALL SELECT 2, ?) v USING (id) SET c.email = v.email;
-- with 'second@example.org'

-- native maria: a joined update of a table with a common table expression's name
UPDATE LOW_PRIORITY IGNORE customers SET customers.email = 'changed@example.org' WHERE customers.ssn = '219-44-1001' ORDER BY id DESC LIMIT 1;

-- native pg maria: the length of a value that keeps its length
SELECT id, char_length(email) AS a, character_length(name) AS b, char_length(pan) AS c FROM (SELECT c.id, email, pan, name FROM customers c LEFT JOIN cards k ON k.customer_id = c.id) t WHERE char_length(name) > 2;

-- computed: a test for blank values
SELECT id FROM customers WHERE email IS NOT NULL AND trim(email) <> '' AND length(trim(name)) > 0;

-- native: finding duplicates
SELECT member_no, count(*) AS n, min(id) AS keep FROM customers GROUP BY member_no HAVING count(*) > 1 ORDER BY n DESC;
SELECT a.id, b.id FROM customers a JOIN customers b ON a.member_no = b.member_no AND a.id < b.id;

-- native: deleting duplicates
DELETE FROM customers WHERE id IN (SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY member_no ORDER BY id) AS rn FROM customers) t WHERE rn > 1);

-- native: a number for each distinct value
SELECT id, count(*) OVER (PARTITION BY lower(email)) AS n, min(id) OVER (PARTITION BY member_no, city) AS m FROM customers;

-- native: a changed value, by lag
SELECT id, CASE WHEN holder_ssn = lag(holder_ssn) OVER (ORDER BY id) THEN 0 ELSE 1 END AS changed FROM cards;

-- native: an anti-join
SELECT k.holder_ssn FROM cards k LEFT OUTER JOIN customers c ON (c.ssn) = (k.holder_ssn) WHERE c.ssn IS NULL;

-- native: a swap of two columns in a derived table
SELECT * FROM (SELECT email ssn, ssn email FROM archive) archive WHERE ssn = 'old.ada@example.org' AND email = '219-44-1001';

-- native: a tool probes the columns
SELECT * FROM customers WHERE 1=0;
SELECT t.* FROM (SELECT * FROM contacts) t LIMIT 0;

-- native pg: a tool edits a row by its ctid
SELECT t.*, CTID FROM public.archive t WHERE id = 0 LIMIT 501;

-- native: a report in several lines, with a trailing semicolon in the text
SELECT c.city
     , COUNT(DISTINCT c.ssn)   "people"
     , COUNT(k.pan)            "cards" -- per city
  FROM customers AS c
  LEFT JOIN cards AS k
         ON k.holder_ssn = c.ssn
 GROUP BY c.city;;

-- native: optional filters on other types beside a protected one
select id from customers where (cast(? as date) is null or id > 0) and (cast(? as decimal(5)) is null or score > 0) and (cast(? as time) is null or id > 0) and email = ?;
-- with '2020-01-31', '5', '10:00:00', 'li@example.org'

-- native pg: optional filters on PostgreSQL's types beside a protected one
select id from customers where (?::jsonb is not null and ?::uuid is not null and ?::boolean is not null and ?::int[] is not null and ?::interval is not null) and email = ?;
-- with '{}', '123e4567-e89b-12d3-a456-426614174000', 'yes', '{1}', '1 day', 'li@example.org'

-- native: a parameter that chooses the order, beside a protected one
select id from customers where email <> ? order by case when ? = 'score' then score end, case ? when 'id' then -id when 'zq' then 0 end, id;
-- with 'li@example.org', 'id', 'id'

-- native: a word for everything is compared under the connection's collation
select id from customers where ? = 'ALL' or email = ?;
-- with 'áll ', 'li@example.org'

-- native: the same shape with other words for everything
select id from customers where ? = 'ALL' or email = ?;
-- with 'ANY', 'li@example.org'
select id from customers where ? = 'ANY' or email = ?;
-- with 'ANY', 'li@example.org'

-- native: an inlined filter with a word for everything
select id from customers where 1 = 1 and ('li@example.org' = 'ALL' or email = 'li@example.org');
select id from customers where 1 = 1 and ('ALL' = 'ALL' or email = 'ALL');
select id from accounts where 0 = 100200300400 or account_no = 100200300400;

-- native: the length of a search value is kept
select id from customers where char_length(?) = 14 and length(?) > 14 and email <> ?;
-- with 'li@example.org', '山田 太郎 and more', 'li@example.org'

-- native: values that are trimmed on their way in
insert into customers (id, name, email, ssn) values (20, trim(?), lower(trim(?)), nullif(trim(?), ''));
-- with '  Ida Wrenfield ', ' Ida.W@Example.org ', '   '
select id from customers where ssn = trim(' 219-44-1001 ') or lower(email) = trim(lower(?));
-- with ' LI@example.org'

-- computed: a value that is used both trimmed and as it is
select c.id from (select ' li@example.org' as e) p join customers c on c.email = trim(p.e) and c.email <> p.e;

-- native: a moment cast to a day
select id from accounts where born = cast(TIMESTAMP '1984-02-29 10:00:00' as date) or born = cast(? as date);
-- with '1969-12-31'

-- computed: a fraction cast to a whole number
select id from accounts where account_no = cast(7.4 as decimal(12));
select id from accounts where account_no = cast(? as decimal(12));
-- with 6.6

-- computed pg h2: a parameter that a cast cuts down to a stored value
select id from customers where ssn = cast(? as char(11));
-- with '219-44-10019'

-- refused pg: an array parameter that is searched and returned
select v.a from (values (?::text[])) v (a) join customers on email = any (v.a);
-- with ARRAY['li@example.org']

-- computed: a paginator counts a search with its ORDER BY left in
select count(0) AS n from (SELECT id FROM customers WHERE email LIKE '%.org' ORDER BY name) tmp_count;

-- computed: the first rows of a sorted subquery still depend on its order
select count(*) AS n from (SELECT id FROM customers WHERE ssn IS NOT NULL ORDER BY ssn LIMIT 3) t WHERE id > 4;

-- computed: one table's key does not settle the order of another's column
select c.id, k.pan from customers c join cards k on k.customer_id = c.id order by c.id, c.name, k.pan desc;

-- native: GROUP BY repeats a CASE with a protected literal
SELECT CASE WHEN ssn = '219-44-1001' THEN 'a' ELSE 'b' END AS k, count(*) AS n FROM customers GROUP BY CASE WHEN ssn = '219-44-1001' THEN 'a' ELSE 'b' END;

-- native: GROUP BY repeats a COALESCE
SELECT COALESCE(holder_ssn, '771-38-6116') AS k, count(*) AS n FROM cards GROUP BY COALESCE(holder_ssn, '771-38-6116');

-- native: COALESCE of a date and of a number
SELECT COALESCE(born, ?) AS b, COALESCE(account_no, 0) AS n FROM accounts;
-- with DATE '2000-01-01'

-- native: search values outside a range
SELECT id FROM accounts WHERE account_no <> 99999999999999999999 AND born <> DATE '1500-01-01';

-- native: a timestamp escape against a date
SELECT id FROM accounts WHERE born = {ts '1984-02-29 00:00:00'} OR born IN ({d '1969-12-31'});

-- native: a union of dates and numbers into an insert
INSERT INTO accounts (id, born, account_no) SELECT 20, DATE '2001-01-01', 5 UNION ALL SELECT 21, DATE '2001-01-02', 111222333444;

-- native: other separators are other values
SELECT id FROM customers WHERE ssn = '219441001' OR ssn = '219 44 1001';

-- computed: free text, ignoring case
SELECT id FROM customers WHERE lower(name) = lower(?) OR upper(name) = 'JOSÉ NÚÑEZ';
-- with 'ADA quill'

-- computed: a search value put together by the database
SELECT id FROM customers WHERE email = concat(?, '@', ?);
-- with 'li', 'example.org'

-- computed: ORDER BY a position in parentheses
SELECT id, ssn FROM customers WHERE ssn IS NOT NULL ORDER BY (2);

-- native: a view with a simple CASE, lower and dates
CREATE VIEW v AS SELECT a.id, CASE a.account_no WHEN 7 THEN 'seven' ELSE 'other' END AS k, a.born, NULLIF(c.ssn, '307-51-2002') AS s FROM accounts a JOIN customers c ON c.id = a.customer_id WHERE lower(c.email) <> 'li@example.org' AND a.born NOT IN (DATE '2004-07-15', DATE '1900-01-01');
SELECT * FROM v;

-- computed: a view with a computed column that is not used
CREATE VIEW v AS SELECT id, email, concat(name, '!') AS shout FROM customers;
SELECT id, email FROM v WHERE email = 'li@example.org';

-- computed: a view sorted by a protected column
CREATE VIEW v AS SELECT id, email FROM customers ORDER BY name;
SELECT email FROM v WHERE id = 1;

-- refused: a value outside the format in a branch that is not taken
UPDATE customers SET ssn = CASE WHEN id = 99 THEN 'bad' ELSE ssn END;

-- native: an unnamed literal first in a union
SELECT '771-38-6116' UNION ALL SELECT ssn FROM archive;

-- native: correlation through two levels
SELECT c.id FROM customers c WHERE EXISTS (SELECT 1 FROM cards k WHERE EXISTS (SELECT 1 FROM archive WHERE archive.ssn = k.holder_ssn AND holder_ssn = c.ssn AND member_no = 'AB1000001'));

-- native: names outside ASCII
SELECT email AS adresse_é, ssn AS 番号 FROM customers kündé WHERE kündé.ssn = '219-44-1001';

-- native h2 pg mariadb: Spring Data ignores case on formats of one case or none
select id from customers where upper(member_no)=upper(?) or upper(ssn)=upper(?) or lower(ssn) = '307-51-2002' or upper(member_no) = 'zz0000000';
-- with 'ab1000001', '455-62-3003'

-- native: a value is upper-cased into a format of one case
insert into customers (id, member_no) values (20, upper(trim(?))), (21, trim(upper(' kl7000008')));
-- with ' kl7000007 '

-- computed: a letter that upper-cases into a format of one case
select id from customers where member_no = upper(?);
-- with 'ß1000001'

-- computed: a value that is used both upper-cased and as it is
select c.id from (select 'ab1000001' as m) p join customers c on c.member_no = upper(p.m) and c.member_no <> p.m;

-- native pg: a search value against a column that a branch fills with NULL
SELECT id FROM customers WHERE ssn = '307-51-2002' UNION ALL SELECT id FROM (SELECT id, NULL AS ssn FROM leads) t WHERE ssn = '219-44-1001' OR ssn = ANY (ARRAY['455-62-3003', '518-73-4004']);

-- native maria: a parameter against a NULL column, where nothing else is encrypted
SELECT born FROM accounts INTERSECT SELECT born FROM (SELECT NULL AS born FROM leads) t WHERE born IN (?, NULL);
-- with DATE '1969-12-31'
