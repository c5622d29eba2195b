-- native: an inner table's column hides a protected one
SELECT id FROM customers WHERE EXISTS (SELECT 1 FROM leads WHERE email = 'open.lead@example.com') AND email = 'li@example.org';

-- native: an inner protected column hides a plain one
SELECT id FROM leads WHERE EXISTS (SELECT 1 FROM archive WHERE ssn = '864-27-9009') AND ssn = '333-22-1111';

-- native: aliases that swap two tables' names
SELECT customers.email, leads.email AS secret FROM leads customers, customers leads WHERE customers.id = 50 AND leads.ssn = '219-44-1001';

-- native: an inner alias hides an outer one
SELECT c.email FROM customers c WHERE c.id IN (SELECT c.id - 49 FROM leads c WHERE c.ssn = '333-22-1111');

-- native: ORDER BY means the alias and not the protected column
SELECT score AS ssn, email FROM customers WHERE id IN (1, 2, 3) ORDER BY ssn;

-- computed: ORDER BY means the alias of a protected column and not the plain column
SELECT id, ssn AS city FROM customers WHERE ssn IS NOT NULL ORDER BY city DESC;

-- native, computed h2: ORDER BY a name that two select items could claim
SELECT ssn AS city, city AS ssn FROM customers WHERE id IN (1, 3, 5, 7) ORDER BY ssn;

-- computed: ORDER BY a qualified column that shares its name with an alias
SELECT c.id AS ssn, c.city FROM customers c WHERE c.ssn IS NOT NULL ORDER BY c.ssn;

-- native: ORDER BY a qualified plain column that shares its name with a protected alias
SELECT c.ssn AS score FROM customers c WHERE c.id IN (1, 2, 3, 5, 7) ORDER BY c.score;

-- native: ORDER BY an alias of a qualified column
SELECT c.ssn AS x, c.id AS ssn FROM customers c WHERE c.ssn IS NOT NULL ORDER BY ssn;

-- native: ORDER BY the position of a plain column beside a star
SELECT * FROM archive ORDER BY 1 DESC;

-- computed: the same shape with the position of a protected column
SELECT id, ssn FROM customers WHERE id < 6 ORDER BY 1 DESC;
SELECT id, ssn FROM customers WHERE id < 6 ORDER BY 2 DESC;
SELECT id, ssn FROM customers WHERE id < 8 AND id <> 6 ORDER BY 1 DESC;
SELECT id, ssn FROM customers WHERE id < 8 AND id <> 6 ORDER BY 2 DESC;

-- refused h2 maria: ORDER BY a parameter, which is a position
SELECT id, ssn FROM customers WHERE ssn IS NOT NULL ORDER BY ?;
-- with 2

-- refused h2: a negative position sorts downwards
SELECT id, ssn FROM customers WHERE ssn IS NOT NULL ORDER BY -2;

-- computed pg: a cast keeps its column's name for ORDER BY
SELECT t.x::text FROM (SELECT ssn AS x FROM customers WHERE ssn IS NOT NULL) t ORDER BY x;

-- native pg: names that the database makes up
SELECT t.coalesce, t.email FROM (SELECT coalesce(ssn, '771-38-6116'), email::text FROM customers) t WHERE t.coalesce = '771-38-6116';

-- native: GROUP BY an alias
SELECT holder_ssn AS who, count(*) AS n FROM cards GROUP BY who;

-- native pg maria: GROUP BY a position
SELECT holder_ssn, count(*) AS n FROM cards GROUP BY 1;

-- native: GROUP BY swapped aliases
SELECT email AS ssn, ssn AS email FROM customers GROUP BY ssn, email;

-- native: HAVING on a grouped protected column
SELECT count(*) AS n FROM cards GROUP BY holder_ssn HAVING holder_ssn = ?;
-- with '219-44-1001'

-- native maria: HAVING on an alias
SELECT holder_ssn AS who, count(*) AS n FROM cards GROUP BY holder_ssn HAVING who = '219-44-1001';

-- native maria: HAVING prefers an alias to a column that is not grouped
SELECT ssn AS city FROM customers HAVING city = '219-44-1001';
SELECT city AS ssn FROM customers HAVING ssn = 'Leeds';

-- native maria: HAVING prefers a grouped column to an alias
SELECT count(*) AS holder_ssn FROM cards GROUP BY holder_ssn HAVING holder_ssn = '219-44-1001';

-- native maria: a subquery sees an earlier alias
SELECT ssn AS s, (SELECT count(*) FROM cards WHERE holder_ssn = s) AS n FROM customers;

-- native: three levels of renaming
SELECT c FROM (SELECT b AS c FROM (SELECT a AS b FROM (SELECT email AS a FROM customers) x) y) z WHERE c = 'li@example.org';

-- native: stars through two derived tables
SELECT * FROM (SELECT * FROM (SELECT * FROM archive) x) y WHERE ssn = '864-27-9009';

-- native pg h2: an alias list renames a table's columns
SELECT ssn, id FROM archive a (ssn, id, note, email) WHERE id = '864-27-9009' AND note <> 'x@example.org' AND email = 'closed';

-- native pg: a short alias list over a star
SELECT * FROM (SELECT * FROM archive) t (n, tax) WHERE tax = '864-27-9009';

-- native: chained common table expressions
WITH a AS (SELECT id, ssn FROM customers), b AS (SELECT ssn AS s FROM a WHERE id < 4), c (t) AS (SELECT s FROM b) SELECT t FROM c WHERE t <> ?;
-- with '219-44-1001'

-- native: a common table expression used twice
WITH c AS (SELECT id, member_no FROM customers) SELECT x.id, y.member_no FROM c x JOIN c y ON x.member_no = y.member_no AND x.id < y.id;

-- native pg maria: a common table expression named like a plain table
WITH leads AS (SELECT id, email FROM customers) SELECT email FROM leads WHERE email = 'li@example.org';

-- native pg maria: a common table expression over the table that it hides
WITH customers AS (SELECT id, email AS ssn FROM customers) SELECT ssn FROM customers WHERE ssn = 'li@example.org';

-- native h2: a common table expression and a table of the same name
WITH archive AS (SELECT id, email FROM leads) SELECT email FROM archive;

-- native maria: a common table expression in another letter case
WITH ARCHIVE AS (SELECT id, email FROM leads) SELECT email FROM archive WHERE email = 'open.lead@example.com';

-- native pg: a write's target is never a common table expression
WITH archive AS (SELECT 1 AS id) UPDATE archive SET email = 'changed@example.org' WHERE id = 1;

-- native: a recursive expression that carries a protected value
WITH RECURSIVE r (id, ssn) AS (SELECT id, ssn FROM customers WHERE ssn = '219-44-1001' UNION ALL SELECT c.id, c.ssn FROM customers c JOIN r ON c.id = r.id + 1 WHERE r.ssn <> '455-62-3003') SELECT id, ssn FROM r;

-- native pg h2: a recursive expression whose first branch has NULL
WITH RECURSIVE r (id, ssn) AS (SELECT 0, CAST(NULL AS CHAR(11)) UNION ALL SELECT c.id, c.ssn FROM customers c JOIN r ON c.id = r.id + 1 WHERE r.ssn IS NULL OR r.ssn <> '307-51-2002') SELECT id, ssn FROM r;

-- native pg h2: a recursive expression that passes a value from column to column
WITH RECURSIVE r (n, a, b) AS (SELECT 0, ssn, CAST(NULL AS CHAR(11)) FROM customers WHERE id = 1 UNION ALL SELECT n + 1, b, a FROM r WHERE n < 3) SELECT n, a, b FROM r;

-- native: a recursive counter beside a protected table
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT n, email FROM r JOIN customers ON id = n;

-- native pg14: recursion with CYCLE beside a protected table
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n % 3 + 1 FROM r) CYCLE n SET done USING path SELECT c.email FROM r JOIN customers c ON c.id = r.n;

-- native: a star over USING
SELECT * FROM customers JOIN archive USING (ssn);

-- native: a star over USING with columns out of order
SELECT * FROM customers LEFT JOIN archive USING (ssn, id);

-- native: a star over a right join with USING
SELECT * FROM cards RIGHT JOIN archive USING (id);

-- native: a star over a right join that merges a protected column
SELECT * FROM (SELECT email, ssn FROM customers) c RIGHT JOIN (SELECT id, note, ssn FROM archive) a USING (ssn);

-- native pg: a full join merges a protected column
SELECT ssn, c.id FROM customers c FULL JOIN archive a USING (ssn) WHERE ssn <> '307-51-2002';

-- native: a natural join within one field
SELECT * FROM (SELECT name, ssn FROM customers) c NATURAL JOIN (SELECT pan, holder_ssn AS ssn FROM cards) k;

-- native: a qualified star beside USING
SELECT a.*, c.name FROM customers c JOIN archive a USING (ssn);

-- native: a chain of USING
SELECT * FROM (SELECT ssn, name FROM customers) c JOIN (SELECT note, ssn FROM archive) a USING (ssn) JOIN (SELECT pan, holder_ssn AS ssn FROM cards) k USING (ssn);

-- native: a star over a comma and USING
SELECT * FROM (SELECT born FROM accounts WHERE id = 1) b, (SELECT name, ssn FROM customers) c JOIN (SELECT note, ssn FROM archive) a USING (ssn);

-- refused: a natural join of a protected and a plain column
SELECT * FROM (SELECT email FROM customers) c NATURAL JOIN (SELECT id, email FROM leads) l;

-- native pg maria: ON sees only its own join
SELECT id FROM customers WHERE EXISTS (SELECT 1 FROM leads, cards k JOIN accounts a ON a.id = k.customer_id AND email = 'li@example.org' OR ssn = '219-44-1001');

-- native pg: an aliased join
SELECT j.pan, j.name FROM (customers c JOIN (SELECT pan, holder_ssn FROM cards) k ON k.holder_ssn = c.ssn) j WHERE j.ssn = '455-62-3003';

-- native pg: a derived table that is not lateral sees past its siblings
SELECT (SELECT t.e FROM leads l, (SELECT email AS e) t WHERE l.id = 50) AS e FROM customers;

-- native pg: a lateral table sees its siblings first
SELECT (SELECT t.e FROM leads l, LATERAL (SELECT email AS e) t WHERE l.id = 50) AS e FROM customers;

-- native pg h2: TABLE as a query
TABLE archive;

-- native pg: TABLE in a set operation
TABLE archive UNION SELECT * FROM archive;

-- native pg h2: a schema before the table
SELECT public.customers.email, customers.ssn FROM public.customers WHERE customers.ssn = '219-44-1001';

-- native pg: system columns
SELECT email, ctid IS NOT NULL AS placed, xmin IS NOT NULL AS made, current_user = session_user AS who FROM customers WHERE id = 1;

-- native h2: ROWNUM and the row id
SELECT email, _ROWID_ AS r FROM customers WHERE ROWNUM <= 2 AND ssn IS NOT NULL;

-- native pg: counting and testing whole rows
SELECT count(c) AS n, count(c.*) AS m, count(*) FILTER (WHERE k IS NULL) AS lone FROM customers c LEFT JOIN cards k ON k.holder_ssn = c.ssn;

-- native pg: the whole row of a plain table
SELECT row_to_json(l)::text AS j, c.email FROM leads l, customers c WHERE c.id = 1;

-- refused pg: a function written as a column
SELECT c.to_json::text AS j FROM customers c WHERE id = 1;

-- native pg: a whole row and its field
SELECT (c).email FROM customers c WHERE id = 1;

-- refused pg: a whole row by its star
SELECT to_jsonb(c.*)::text AS j FROM customers c WHERE id = 1;

-- refused pg: a whole row of a derived table of constants
SELECT v::text AS row FROM (VALUES ('219-44-1001')) v (s) JOIN customers c ON c.ssn = v.s;

-- refused pg: ordering by a whole row
SELECT t.ssn FROM (SELECT ssn FROM customers) t ORDER BY t;

-- native: a system catalog beside a protected table
SELECT c.email FROM customers c WHERE c.id = 1 AND EXISTS (SELECT 1 FROM information_schema.tables t WHERE lower(t.table_name) = 'customers');

-- native pg: a table function beside a protected table
SELECT c.email, g.n, e.key FROM customers c, generate_series(1, 2) g (n), json_each('{"a": 1}') e WHERE c.id = n AND email <> 'x@example.org';

-- native pg: a star beside a series
SELECT * FROM generate_series(1, 2) n JOIN archive ON id = n;

-- native pg: a star over columns that are not known
SELECT * FROM json_each_text('{"a": "b"}'), archive;

-- native: a column named like a protected table
SELECT id AS customers, name AS archive FROM leads cards ORDER BY customers;

-- native maria: a table and a database before the column
SELECT customers.email FROM customers WHERE `customers`.`SSN` = '219-44-1001';

-- native maria h2: DUAL
SELECT (SELECT email FROM customers WHERE ssn = '219-44-1001') AS e FROM DUAL;

-- native h2: a star with exceptions
SELECT * EXCEPT (id) FROM archive;

-- native h2: QUALIFY
SELECT pan, holder_ssn AS who FROM cards QUALIFY row_number() OVER (PARTITION BY holder_ssn ORDER BY id) = 1 AND who = '219-44-1001';
