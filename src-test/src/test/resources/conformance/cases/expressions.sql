-- native: a literal takes its field through a derived table
SELECT c.id, t.s FROM (SELECT '219-44-1001' AS s UNION ALL SELECT '455-62-3003') t JOIN customers c ON c.ssn = t.s;

-- native pg h2: parameters in VALUES, joined
SELECT c.id FROM customers c JOIN (VALUES (?), (?), ('not an ssn')) v (s) ON v.s = c.ssn;
-- with '219-44-1001', '455-62-3003'

-- native pg h2: a filter on VALUES that are also joined
SELECT c.id FROM customers c JOIN (VALUES ('219-44-1001'), ('455-62-3003')) v (s) ON v.s = c.ssn WHERE v.s <> '455-62-3003';

-- computed pg h2: VALUES outside the format that are returned
SELECT v.s, c.id FROM (VALUES ('219-44-1001'), ('nothing'), ('neither')) v (s) LEFT JOIN customers c ON v.s = c.ssn;

-- computed pg h2: VALUES that meet a protected and a plain column
SELECT c.id, l.id AS lead FROM (VALUES ('meer_77@example.org')) v (e) JOIN customers c ON c.email = v.e JOIN leads l ON l.email = v.e;

-- computed pg h2: VALUES that meet two fields
SELECT c.id FROM (VALUES ('li@example.org')) v (e) JOIN customers c ON c.email = v.e OR c.ssn = v.e;

-- native: a common table expression of search values
WITH wanted (s) AS (SELECT ? UNION SELECT '307-51-2002') SELECT id FROM customers WHERE ssn IN (SELECT s FROM wanted);
-- with '219-44-1001'

-- native: a parameter among columns
SELECT c.id FROM customers c LEFT JOIN archive a ON a.id = c.id WHERE ? IN (c.email, a.email);
-- with 'old.ada@example.org'

-- computed: a parameter among columns of two fields
SELECT id FROM customers WHERE ? IN (email, ssn);
-- with '219-44-1001'

-- native: a literal against a subquery
SELECT id FROM leads WHERE '219-44-1001' IN (SELECT ssn FROM archive) AND (SELECT email FROM customers WHERE id = 4) = 'li@example.org';

-- native: ANY and ALL over subqueries
SELECT id FROM customers WHERE ssn = ANY (SELECT holder_ssn FROM cards) AND ssn <> ALL (SELECT ssn FROM archive);

-- native: NOT IN with NULL and a value outside the format
SELECT id FROM customers WHERE ssn NOT IN ('nothing', NULL);
SELECT id FROM customers WHERE ssn NOT IN ('nothing', '219-44-1001');

-- native: row values with NULL and a value outside the format
SELECT id FROM customers WHERE (ssn, member_no) NOT IN (('nothing', 'AB1000001'), ('307-51-2002', 'CD2000002'));
SELECT id FROM customers WHERE (ssn, email) = ('219-44-1001', 'ada.quill@example.org');

-- native: a row against a subquery
SELECT id FROM customers WHERE (ssn, id) IN (SELECT holder_ssn, customer_id FROM cards);

-- computed: rows compared by order
SELECT id FROM customers WHERE (ssn, id) > ('307-51-2002', 0);

-- native: the empty string
SELECT id FROM customers WHERE name <> '' AND email NOT IN ('') AND NULLIF(ssn, '') IS NOT NULL;

-- native: the same shape with an empty and a full literal
SELECT id FROM customers WHERE email = '';
SELECT id FROM customers WHERE email = 'li@example.org';
SELECT id FROM customers WHERE email = '';

-- native: COALESCE with the empty string
SELECT id, COALESCE(email, '') AS e FROM customers WHERE COALESCE(ssn, '') <> '219-44-1001';

-- computed: the same shape with a literal inside and outside the format
SELECT id, COALESCE(email, 'nobody@example.org') AS e FROM customers;
SELECT id, COALESCE(email, 'nobody') AS e FROM customers;
SELECT id, COALESCE(email, 'someone@example.org') AS e FROM customers;

-- native: the optional filter by COALESCE
SELECT id FROM customers WHERE email = COALESCE(?, email);
-- with 'li@example.org'

-- computed: the optional filter by COALESCE, outside the format
SELECT id FROM customers WHERE email = COALESCE(?, email);
-- with 'nobody'

-- native: the optional filter with literals
SELECT id FROM customers WHERE 'li@example.org' IS NULL OR email = 'li@example.org';

-- native: the optional filter with the empty string
SELECT id FROM customers WHERE ? = '' OR email = ?;
-- with 'li@example.org', 'li@example.org'
SELECT id FROM customers WHERE ? = '' OR email = ?;
-- with '', ''

-- native pg h2: the optional filter with a cast
SELECT id FROM customers WHERE CAST(? AS VARCHAR) IS NULL OR email = ?;
-- with 'li@example.org', 'li@example.org'

-- native: the optional filter on a date and a number
SELECT id FROM accounts WHERE (CAST(? AS DATE) IS NULL OR born = ?) AND (? IS NULL OR account_no = ?);
-- with DATE '1984-02-29', DATE '1984-02-29', 100200300400, 100200300400

-- native: the optional filter as CASE
SELECT id FROM customers WHERE CASE WHEN ? IS NULL THEN 1 WHEN email = ? THEN 1 ELSE 0 END = 1;
-- with 'li@example.org', 'li@example.org'

-- native: NULLIF
SELECT id, NULLIF(ssn, '219-44-1001') AS s, NULLIF(email, 'not an address') AS e FROM customers;

-- native: nested CASE
SELECT id, CASE WHEN id < 3 THEN CASE ssn WHEN '219-44-1001' THEN 'first@example.org' ELSE email END WHEN id = 3 THEN NULL ELSE COALESCE(email, 'none@example.org') END AS e FROM customers;

-- native: CASE of literals against a column
SELECT id FROM customers WHERE ssn = CASE WHEN id = 1 THEN '219-44-1001' WHEN id = 2 THEN 'nothing' ELSE '455-62-3003' END;

-- native: CASE that sorts by a protected value's identity
SELECT id FROM customers ORDER BY CASE WHEN ssn = '455-62-3003' THEN 0 ELSE 1 END, CASE WHEN email IS NULL THEN 0 ELSE 1 END, id;

-- native: conditional aggregates
SELECT sum(CASE WHEN ssn IN ('219-44-1001', '307-51-2002') THEN score ELSE 0 END) AS s, count(CASE WHEN score > 50 THEN email END) AS n, count(DISTINCT CASE WHEN id > 0 THEN member_no END) AS m FROM customers;

-- native pg h2: FILTER
SELECT count(*) FILTER (WHERE holder_ssn = ?) AS n FROM cards;
-- with '219-44-1001'

-- native: a comparison as a value
SELECT id, ssn = '219-44-1001' AS hit FROM customers;

-- computed: CASE that mixes two fields
SELECT id, CASE WHEN id < 3 THEN email ELSE name END AS x FROM customers;

-- computed: COALESCE with a plain column
SELECT id, COALESCE(email, city) AS x FROM customers;

-- native: a union with literals and NULL
SELECT email FROM archive UNION SELECT 'one.more@example.org' UNION ALL SELECT NULL;

-- native: a union whose first branch is NULL
SELECT NULL AS s, email FROM archive UNION ALL SELECT ssn, NULL FROM customers;

-- native: a union of stars, tagged and ordered
SELECT 'a' AS tag, a.* FROM archive a UNION ALL SELECT 'c', id, ssn, email, note FROM customers ORDER BY tag, id;

-- computed: a union ordered by a protected column
SELECT ssn FROM archive UNION SELECT ssn FROM customers WHERE id < 4 ORDER BY ssn;

-- computed: a union of two fields
SELECT ssn FROM archive UNION ALL SELECT member_no FROM customers;

-- native: parenthesised branches with their own limits
(SELECT ssn FROM customers ORDER BY id LIMIT 2) UNION ALL (SELECT ssn FROM archive ORDER BY id DESC LIMIT 1);

-- native: windows that carry a value
SELECT id, lag(pan) OVER w AS a, lead(pan, 2) OVER w AS b, first_value(holder_ssn) OVER w AS c, last_value(pan) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) AS d, nth_value(pan, 2) OVER w AS e FROM cards WINDOW w AS (PARTITION BY holder_ssn ORDER BY id);

-- native pg h2: a window's default value
SELECT id, lag(ssn, 1, '771-38-6116') OVER (ORDER BY id) AS s, count(email) OVER () AS n FROM customers;

-- computed: a window ordered by a protected column
SELECT id, rank() OVER (ORDER BY ssn) AS r FROM customers;

-- computed: a named window ordered by a protected column
SELECT id, rank() OVER w AS r FROM customers WINDOW w AS (ORDER BY ssn);

-- computed: plain values aggregated in the order of a protected column
SELECT min(id) AS a FROM (SELECT id FROM customers WHERE ssn IS NOT NULL ORDER BY ssn LIMIT 1) t;

-- refused pg h2: an aggregate ordered by a protected column
SELECT array_agg(id ORDER BY ssn) AS ids FROM customers;

-- native pg: grouping sets
SELECT holder_ssn, brand, grouping(holder_ssn) AS g, count(*) AS n FROM cards GROUP BY ROLLUP (holder_ssn, brand);
SELECT holder_ssn, count(*) AS n FROM cards GROUP BY GROUPING SETS ((holder_ssn), ());

-- native maria: WITH ROLLUP
SELECT holder_ssn, count(*) AS n FROM cards GROUP BY holder_ssn WITH ROLLUP;

-- refused mariadb: a sorted GROUP BY
SELECT ssn FROM customers WHERE ssn IS NOT NULL GROUP BY ssn DESC LIMIT 2;
SELECT ssn FROM customers WHERE ssn IS NOT NULL GROUP BY ssn ASC LIMIT 2;

-- native pg h2: arrays of a protected column
SELECT customer_id, array_agg(pan ORDER BY id) AS pans FROM cards GROUP BY customer_id;

-- native pg: array constructors and subscripts
SELECT ARRAY[c.email, a.email] AS both, ARRAY(SELECT pan FROM cards WHERE holder_ssn = c.ssn ORDER BY id) AS pans, (ARRAY[c.email, a.email])[2] AS second FROM customers c JOIN archive a ON a.ssn = c.ssn;

-- native pg h2: ANY of an array constructor
SELECT id FROM customers WHERE email = ANY (ARRAY['li@example.org', ?]);
-- with 'ada.quill@example.org'

-- native pg: array literals
SELECT id FROM customers WHERE email = ANY ('{li@example.org, "ada.quill@example.org",NULL,nobody}');
SELECT id FROM customers WHERE ssn <> ALL ('{219-44-1001}'::text[]);
SELECT id FROM accounts WHERE account_no = ANY ('{7,100200300400}'::bigint[]);
SELECT id FROM customers WHERE email = ANY ('{}');

-- native pg: an array parameter, cast and unnested
SELECT c.id, u.e, u.n FROM unnest(?::text[]) WITH ORDINALITY u (e, n) JOIN customers c ON c.email = u.e ORDER BY u.n;
-- with ARRAY['li@example.org', 'ada.quill@example.org']
SELECT id FROM customers WHERE email IN (SELECT unnest(?));
-- with ARRAY['li@example.org', 'nobody']
SELECT id FROM customers WHERE email <> ALL (?) ORDER BY array_position(?, email), id;
-- with ARRAY['li@example.org'], ARRAY['meer_77@example.org', 'ada.quill@example.org']

-- native h2: an array parameter, unnested
SELECT c.id FROM UNNEST(?) u (e) JOIN customers c ON c.email = u.e;
-- with ARRAY['li@example.org', 'ada.quill@example.org']

-- native pg: array containment
SELECT customer_id FROM cards GROUP BY customer_id HAVING array_agg(pan) @> ARRAY['4111111111111111']::varchar[];

-- refused pg: distinct values in an array, which come sorted
SELECT array_agg(DISTINCT ssn) AS s FROM customers;

-- native pg: a slice of an array
SELECT (array_agg(ssn ORDER BY id))[1:2] AS s FROM customers;

-- refused pg: an array as text
SELECT array_agg(ssn ORDER BY id)::text AS s FROM customers;

-- refused pg h2: a row as a result
SELECT CAST(ROW(id, ssn) AS VARCHAR) AS r FROM customers;

-- native pg h2: casts that change nothing
SELECT CAST(email AS VARCHAR(255)) AS e, CAST(ssn AS VARCHAR) AS s, CAST(member_no AS VARCHAR(12)) AS m, CAST(ssn AS CHAR(14)) AS wide FROM customers WHERE CAST(email AS VARCHAR(80)) = CAST(? AS VARCHAR(255));
-- with 'ada.quill@example.org'

-- native maria: casts that change nothing
SELECT CAST(email AS CHAR) AS e, CONVERT(ssn, CHAR(11)) AS s FROM customers WHERE CAST(ssn AS CHAR) = CAST(? AS CHAR);
-- with '219-44-1001'

-- native: casts of dates and numbers
SELECT CAST(born AS DATE) AS b, CAST(account_no AS DECIMAL(14, 0)) AS n FROM accounts WHERE born = CAST('1984-02-29' AS DATE) OR account_no = CAST(7 AS DECIMAL(12));

-- native pg h2: a small number cast as a small type
SELECT id FROM accounts WHERE account_no = CAST(? AS BIGINT) OR account_no = '100200300400';
-- with 7

-- computed pg h2: a cast of a value to a type that its ciphertext may not fit
SELECT id FROM accounts WHERE account_no = CAST(7 AS INT);

-- computed: a narrowing cast
SELECT CAST(ssn AS CHAR(3)) AS area FROM customers;

-- computed: a narrowing cast of a search value
SELECT id FROM customers WHERE email = CAST('li@example.org.uk' AS CHAR(14));

-- computed: the same shape with a wide and a narrow cast
SELECT CAST(ssn AS CHAR(11)) AS s FROM customers;
SELECT CAST(ssn AS CHAR(6)) AS s FROM customers;

-- computed pg h2: a search value that a cast cuts down to a stored one
SELECT id FROM customers WHERE ssn = CAST('219-44-10019' AS CHAR(11));

-- computed: a number as text
SELECT CAST(account_no AS CHAR(12)) AS n, CAST(born AS CHAR(10)) AS b FROM accounts;

-- native pg h2: padding moves between CHAR and VARCHAR
SELECT id, COALESCE(member_no, 'QQ1234567') AS m FROM customers WHERE member_no = 'AB1000001   ' OR member_no IS NULL;

-- native pg: padding is lost in text
SELECT id, member_no::text AS m FROM customers WHERE member_no::text = 'AB1000001';

-- native: trailing spaces in a search value
SELECT id FROM customers WHERE email = 'li@example.org  ' OR ssn = '219-44-1001 ';

-- native: case-insensitive lookups
SELECT id FROM customers WHERE lower(email) IN (lower('LI@example.org'), 'brian.odell@example.com', 'Other.Ada@example.com');
SELECT c.id FROM customers c JOIN archive a ON upper(a.email) <> upper(c.email) WHERE a.id = 1;
SELECT count(DISTINCT lower(email)) AS n FROM customers;

-- computed: a lower-cased column is returned
SELECT id, lower(email) AS e, upper(name) AS n FROM customers;

-- computed: a case-insensitive lookup in a format of one case
SELECT id FROM customers WHERE lower(member_no) = 'ab1000001';
SELECT id FROM customers WHERE member_no = upper('ab1000001');

-- computed: a letter that folds to ASCII
SELECT id FROM customers WHERE upper(email) = upper('lı@example.org');
SELECT id FROM customers WHERE upper(email) = upper(?);
-- with 'lı@example.org'

-- native: JDBC escapes
SELECT {fn ifnull(c.email, 'nobody@example.org')} AS e FROM {oj customers c LEFT OUTER JOIN accounts a ON a.customer_id = c.id} WHERE {fn lcase(c.email)} = 'li@example.org' OR a.born = {d '1984-02-29'};

-- native maria: IF, ISNULL and FIELD
SELECT IF(ssn = '219-44-1001', email, 'other@example.org') AS e, ISNULL(ssn) AS n FROM customers ORDER BY FIELD(ssn, '455-62-3003', '219-44-1001') DESC, id;

-- native h2: NVL and its kin
SELECT NVL(email, 'nobody@example.org') AS a, NVL2(ssn, email, NULL) AS b, CASEWHEN(id = 1, ssn, '771-38-6116') AS c FROM customers;

-- refused maria: a number against a text column
SELECT id FROM customers WHERE ssn = 219;
SELECT id FROM customers WHERE email = 0;

-- refused maria: text against a number column
SELECT id FROM accounts WHERE account_no = '7 dwarfs';

-- native maria: a number against a date column
SELECT id FROM accounts WHERE born = 19840229;

-- computed maria: a number as a condition
SELECT id FROM accounts WHERE account_no;

-- native maria: another collation
SELECT id FROM customers WHERE email = 'LI@example.org' COLLATE utf8mb4_bin;
SELECT id FROM customers WHERE BINARY email = 'li@example.org';

-- native: signs, fractions and exponents
SELECT id FROM accounts WHERE account_no IN (+7, -7, 7.5);
SELECT id FROM accounts WHERE account_no IN (+8, -7, 7.0);
SELECT id FROM accounts WHERE account_no=100200300400 OR(account_no=-7);

-- native, refused pg: a date against a timestamp
SELECT id FROM accounts WHERE born = TIMESTAMP '1984-02-29 00:00:00' OR born = TIMESTAMP '1969-12-31 10:00:00';

-- computed: a value worked out by the database
SELECT id FROM customers WHERE email = concat('li@', 'example.org');
SELECT id FROM customers WHERE ssn = trim(?);
-- with ' 219-44-1001 '

-- native: a value in a comment
SELECT id FROM customers /* for 219-44-1001 */ WHERE ssn = ? -- OR email = 'ada.quill@example.org'
AND id > 0;
-- with '219-44-1001'

-- native maria: executable comments
SELECT /*!40001 SQL_NO_CACHE */ email FROM customers WHERE id > 0 /*! AND ssn = '219-44-1001' */ /*M!999999 AND ssn = '307-51-2002' */;

-- native: literals with no space around them
SELECT email FROM customers WHERE'219-44-1001'=ssn AND(email='ada.quill@example.org'OR ssn IN('307-51-2002'));

-- native pg: strings in several parts and escapes
SELECT id FROM customers WHERE ssn = '219-44'
'-1001' OR name = U&'Jos\00E9 N\00FA\00F1ez' OR email = varchar 'li@example.org';

-- native maria: strings in several parts and with introducers
SELECT id FROM customers WHERE ssn = '219-44' '-1001' OR email = _utf8mb4'li@example.org' OR ssn = N'307-51-2002';

-- native h2: numbered parameters
SELECT id FROM customers WHERE (?2 IS NULL OR email = ?2) AND id > ?1;
-- with 0, 'li@example.org'

-- computed h2: a numbered parameter that meets a protected and a plain column
SELECT c.id FROM customers c, leads l WHERE c.email = ?1 AND l.email = ?1;
-- with 'meer_77@example.org'

-- native pg: the question mark as an operator
SELECT email FROM customers WHERE '{"a": 1}'::jsonb ? 'a' AND ssn = '219-44-1001';
SELECT email FROM customers WHERE '{"a": 1}'::jsonb ?? 'a' AND ssn = ?;
-- with '219-44-1001'

-- native maria: vendor expressions beside a protected column
SELECT email, date_add(DATE '2020-01-01', INTERVAL score DAY) AS d, timestampdiff(DAY, '2020-01-01', '2020-02-01') AS t, group_concat(city ORDER BY id SEPARATOR ';') AS g, convert(city USING latin1) AS l, get_format(DATE, 'EUR') AS f, @n := 1 AS v, json_value('{"a": 1}', '$.a') AS j, utc_date IS NULL AS u FROM customers WHERE city REGEXP '^L' AND score XOR 0 AND city SOUNDS LIKE 'Leeds' GROUP BY id;

-- native pg: more vendor expressions beside a protected column
SELECT email, score BETWEEN SYMMETRIC 90 AND 1 AS b, overlay(city placing 'x' from 1) AS o, xmlforest(city AS a, score * 2 AS b)::text AS x, make_interval(days => score)::text AS i, city IS NFC NORMALIZED AS n, ('{"a": [1]}'::jsonb #>> '{a,0}') AS j, score * 2 AS twice, score OPERATOR(pg_catalog.+) 1 AS p FROM customers TABLESAMPLE SYSTEM (100) WHERE city SIMILAR TO 'L%' AND (DATE '2020-01-01', DATE '2020-02-01') OVERLAPS (DATE '2020-01-15', DATE '2020-03-01');

-- native h2: more vendor expressions beside a protected column
SELECT TOP 3 email, LISTAGG(city, ',') WITHIN GROUP (ORDER BY id) AS l, CAST(JSON_OBJECT('a': score) AS VARCHAR) AS j, DATEDIFF(MONTH, DATE '2020-01-01', DATE '2021-01-01') AS m, CONVERT(score, VARCHAR) AS c, score IS OF (INT) AS o FROM customers GROUP BY id ORDER BY id;

-- refused pg: a protected column inside vendor syntax
SELECT xmlelement(name foo, email)::text AS x FROM customers;

-- refused h2: a protected column inside vendor syntax
SELECT CAST(JSON_OBJECT('a': email) AS VARCHAR) AS j FROM customers;

-- refused maria: a protected column into a variable
SELECT @kept := ssn AS s FROM customers WHERE id = 1;
SELECT @kept AS kept;

-- refused maria h2: a subquery into a variable
SET @kept = (SELECT ssn FROM customers WHERE id = 1);
SELECT @kept AS kept;

-- native maria: a plain column into a variable
SELECT score INTO @kept FROM customers WHERE ssn = '219-44-1001';
SET @n = (SELECT count(*) FROM customers WHERE city = 'Leeds');
SELECT @kept AS kept, @n AS n;

-- native: a primary key settles a group, however names compare
SELECT c.id, c.name, count(k.id) AS n FROM customers c LEFT JOIN cards k ON k.customer_id = c.id GROUP BY c.id, c.name;
SELECT DISTINCT c.* FROM customers c JOIN cards k ON k.holder_ssn = c.ssn;
SELECT DISTINCT c.name AS n, c.id FROM customers c JOIN cards k ON k.holder_ssn = c.ssn;

-- computed mariadb: another table's key settles nothing
UPDATE customers SET name = 'Adá Quill' WHERE id = 6;
SELECT count(*) AS n FROM (SELECT DISTINCT l.id, c.name FROM customers c, leads l) t;

-- native: counting a constant
SELECT count(1) FROM customers WHERE ssn = '219-44-1001';

-- native pg: the size of an array parameter
SELECT id FROM customers WHERE cardinality(?) = 0 OR email = 'li@example.org';
-- with ARRAY['x']

-- native: a date escape keeps its type
SELECT CASE WHEN id = 1 THEN born ELSE {d '1984-03-01'} END AS a, COALESCE(born, DATE '1984-03-01') AS b FROM accounts;

-- computed: a constant of a wider type among dates and numbers
SELECT COALESCE(born, TIMESTAMP '1984-03-01 00:00:00') AS b FROM accounts;
SELECT COALESCE(account_no, 1.0) AS n FROM accounts;
