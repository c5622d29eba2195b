-- native maria: introducers and adjacent strings
SELECT id FROM customers WHERE email = _utf8mb4'li@example.org' OR email = N'ada.quill@example.org' OR ssn = '307-' "51-2002" OR email = _utf8 'meer_77@example.org';

-- native maria: an introducer on the way in
INSERT INTO customers (id, name, email) VALUES (20, _utf8mb4'Zoë Lindqvist', N'zoe.l@example.org');

-- native maria: a case-sensitive lookup by BINARY
SELECT id FROM customers WHERE email = BINARY 'li@example.org' OR BINARY email = ? OR email = CAST('Ada.Quill@example.org' AS BINARY);
-- with 'brian.odell@example.com'

-- native maria: an exact lookup of free text
SELECT id FROM customers WHERE name COLLATE utf8mb4_bin = 'José Núñez' OR name = ? COLLATE utf8mb4_bin OR BINARY name = 'van der Meer';
-- with 'ada quill'

-- native maria: a conversion to the same character set
SELECT CONVERT(email USING utf8mb4) AS e FROM customers WHERE ssn = CONVERT(? USING utf8mb4);
-- with '219-44-1001'

-- native maria: negation, XOR and row comparison
SELECT id FROM customers WHERE !(ssn = '219-44-1001') AND (email = 'li@example.org' XOR ssn != '518-73-4004') || ROW(ssn, id) <=> ROW('219-44-1001', 1) OR NOT ssn <=> NULL AND id = 7;

-- native mariadb: ELT and DECODE_ORACLE
SELECT ELT(id, email, 'second@example.org') AS e, DECODE_ORACLE(ssn, '219-44-1001', email, '307-51-2002', NULL, 'other@example.org') AS d FROM customers;

-- native maria: distinct pairs
SELECT count(DISTINCT holder_ssn, pan) AS n FROM cards;
SELECT DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_NO_CACHE holder_ssn FROM cards;

-- native maria: joins of its own
SELECT c.email, k.pan FROM customers c STRAIGHT_JOIN cards k FORCE INDEX FOR JOIN (PRIMARY) ON k.holder_ssn = c.ssn CROSS JOIN archive a IGNORE KEY (PRIMARY) ON a.ssn = c.ssn JOIN accounts WHERE account_no = 7;

-- native maria: a list of tables in a join
SELECT c.email, k.pan FROM customers c LEFT JOIN (cards k, archive a) ON (k.holder_ssn = c.ssn AND a.ssn = c.ssn);

-- native mariadb: VALUES as a table
WITH v (s) AS (VALUES ('219-44-1001'), (?)) SELECT id FROM customers JOIN v ON s = ssn WHERE ssn IN (VALUES ('219-44-1001'), ('307-51-2002'));
-- with '307-51-2002'

-- native maria: a star beside JSON_TABLE
SELECT * FROM archive a JOIN JSON_TABLE('[{"k": 1}]', '$[*]' COLUMNS (n FOR ORDINALITY, k INT PATH '$.k')) j ON j.k = a.id;

-- native maria: JSON_TABLE with a column named like a protected one
SELECT a.email, j.ssn FROM archive a JOIN JSON_TABLE('[{"k": 1, "s": "x"}]', '$[*]' COLUMNS (k INT PATH '$.k', ssn VARCHAR(9) PATH '$.s')) AS j ON j.k = a.id;

-- native mariadb: a star beside a sequence table
SELECT * FROM seq_1_to_3 s JOIN archive a ON a.id = s.seq;

-- native maria: row numbers by a variable
SELECT @n := @n + 1 AS n, email FROM customers, (SELECT @n := 0) r WHERE ssn <> '219-44-1001' ORDER BY id;

-- native mariadb: vendor functions of plain columns
SELECT email, CHAR(65 USING utf8mb4) AS a, TRIM(LEADING 'L' FROM city) AS b, city RLIKE BINARY '^L' AS c, score MOD 7 AS d, INTERVAL(score, 10, 50) AS e, '2020-01-01' + INTERVAL '1:1' HOUR_MINUTE AS f, EXTRACT(YEAR_MONTH FROM '2020-01-01') AS g, HEX(WEIGHT_STRING(city AS CHAR(2))) AS h, INSERT(city, 1, 1, 'x') AS i, DEFAULT(score) AS j, ~score & 0xF AS k, @@session.autocommit AS l, HEX(COLUMN_CREATE('name', score AS INT)) AS m, CAST(score AS UNSIGNED INTEGER) AS n, b'1' + 0 AS o FROM customers;

-- native mariadb: aggregates of plain columns by a protected one
SELECT holder_ssn, GROUP_CONCAT(DISTINCT brand ORDER BY brand DESC SEPARATOR '|' LIMIT 2) AS a, JSON_ARRAYAGG(id ORDER BY id) AS b, BIT_OR(id) AS c FROM cards GROUP BY holder_ssn;

-- native mariadb: its own limits and locks
SELECT email FROM customers WHERE ssn = '219-44-1001' LIMIT 1 OFFSET 0 ROWS EXAMINED 1000 FOR UPDATE WAIT 1;
SELECT email FROM customers WHERE ssn = '219-44-1001' LOCK IN SHARE MODE SKIP LOCKED;

-- native maria: a hash comment and an optimizer hint
SELECT /*+ MAX_EXECUTION_TIME(1000) */ email # ssn = '219-44-1001'
FROM customers WHERE ssn = /*!50000 '307-51-2002' */ /*M!999999 OR 1 */;

-- native maria: deleting by stars and modifiers
DELETE QUICK IGNORE k.*, a FROM cards AS k INNER JOIN archive AS a WHERE a.ssn = k.holder_ssn AND k.pan = '4111111111111111';

-- native mariadb: REPLACE from a query
REPLACE INTO archive (SELECT id, ssn, email, note FROM customers WHERE id < 3) RETURNING id, email;

-- native mariadb: an empty column list, and qualified columns
INSERT INTO archive () VALUES (20, '771-38-6116', NULL, NULL);
INSERT INTO archive (archive.id, `archive`.`ssn`) VALUES (21, '771-38-6117');
INSERT HIGH_PRIORITY INTO archive SET id := 22, email := 'one.more@example.org' ON DUPLICATE KEY UPDATE email := VALUE(email);

-- native maria: the default of a protected column
UPDATE archive SET email = DEFAULT(email) WHERE id = 1;

-- native maria: dates in its own spellings
SELECT id FROM accounts WHERE born = '1984-2-29' OR born = '1969-12-31 00:00:00' OR born = DATE'2004-07-15';

-- refused maria: dates in loose spellings
SELECT id FROM accounts WHERE born = '84/02/29' OR born = '19691231' OR born = '2004.07.15';

-- native mariadb: the zero date matches nothing
SELECT id FROM accounts WHERE born <> '0000-00-00';

-- native maria: a number in quotes, and a card number without them
SELECT id FROM accounts WHERE account_no IN ('7', '100200300400.0', '0987654321098');

-- refused maria: a card number without quotes
SELECT id FROM cards WHERE pan = 4111111111111111;

-- native maria: a card number stored without quotes
INSERT INTO cards (id, pan) VALUES (20, 4242424242424242);

-- computed maria: a boolean against a number column
SELECT id FROM accounts WHERE account_no = TRUE OR account_no IS TRUE;

-- computed mariadb: the first groups in their implicit order
SELECT ssn FROM customers GROUP BY ssn LIMIT 3;

-- refused maria: a recursive column that its first branch makes narrow
WITH RECURSIVE r (i, n) AS (SELECT 0, 0 UNION ALL SELECT i + 1, account_no FROM r JOIN accounts ON id = 2 WHERE i < 1) SELECT i, n FROM r;

-- computed maria: a search value in a variable
SET @s = 'x';
SELECT id FROM customers WHERE ssn = @s;

-- refused maria: a search value assigned on the way
SELECT id FROM customers WHERE ssn = (@s := '219-44-1001');

-- refused maria: an address that INSERT IGNORE would cut short
INSERT IGNORE INTO archive (id, email) VALUES (20, 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa@example.org');

-- native maria: the padding of CHAR, when it is asked for
SET sql_mode = 'PAD_CHAR_TO_FULL_LENGTH';
SELECT member_no FROM customers WHERE member_no = 'AB1000001';

-- native mariadb: the empty string as NULL
SET sql_mode = 'EMPTY_STRING_IS_NULL';
UPDATE archive SET email = '' WHERE ssn <> 'nothing';
SELECT id FROM customers WHERE ssn <> '';

-- native mariadb: the Oracle mode
SET sql_mode = 'ORACLE';
SELECT "email", NVL(ssn, '771-38-6116') AS s, DECODE_ORACLE(ssn, '219-44-1001', 1, 0) AS d, city || 'x' AS c FROM customers WHERE ROWNUM <= 9 MINUS SELECT email, ssn, 0, note FROM archive;

-- native maria: NOT with high precedence
SET sql_mode = 'HIGH_NOT_PRECEDENCE,IGNORE_SPACE';
SELECT count (*) AS n FROM customers WHERE NOT (ssn = '219-44-1001');

-- native maria: a dump's preamble, then its rows
/*!40101 SET NAMES utf8mb4 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
LOCK TABLES `archive` WRITE;
/*!40000 ALTER TABLE `archive` DISABLE KEYS */;
INSERT INTO `archive` VALUES (20,'771-38-6116','one.more@example.org','a\\b'),(21,NULL,NULL,NULL);
/*!40000 ALTER TABLE `archive` ENABLE KEYS */;
UNLOCK TABLES;

-- native maria: checks turned off, in one string
SET FOREIGN_KEY_CHECKS = 0; SET @mode = 1; DELETE FROM archive WHERE ssn = '219-44-1001'; SET FOREIGN_KEY_CHECKS = 1;

-- native maria: the character set, then a query, in one string
SET NAMES utf8mb4; SELECT email FROM customers WHERE ssn = '219-44-1001';

-- native maria: a plain value of a protected row into variables
SET @id = (SELECT id FROM customers WHERE ssn = '219-44-1001');
SET @a := 1, @n := (SELECT count(*) FROM cards WHERE pan <> ?);
-- with '4111111111111111'
SELECT id, score FROM customers WHERE email = 'li@example.org' INTO @i, @s;
DO (SELECT count(email) FROM customers);
SELECT @id AS id, @n AS n, @s AS s;

-- native maria: describing a protected table
DESCRIBE customers ssn;
SHOW COLUMNS FROM customers WHERE Field = 'email';
SHOW CREATE TABLE cards;

-- native maria: a procedure over plain columns of a protected table
CREATE PROCEDURE bump(IN c VARCHAR(40)) BEGIN UPDATE customers SET score = score + 1 WHERE city = c; END;
CALL bump('Leeds');

-- native maria: a trigger that stamps a plain column
CREATE TRIGGER stamp BEFORE UPDATE ON customers FOR EACH ROW SET NEW.note = 'stamped';
UPDATE customers SET email = 'changed@example.org' WHERE id = 1;

-- refused maria: a trigger that writes a protected column
CREATE TRIGGER fill BEFORE UPDATE ON customers FOR EACH ROW SET NEW.ssn = '771-38-6116';
UPDATE customers SET score = 1 WHERE id = 1;

-- native maria: indexes, order and options of a protected table
ALTER TABLE archive ADD UNIQUE KEY email (email) USING BTREE COMMENT 'x', ADD INDEX ssn (ssn(4), id), ALGORITHM = INPLACE, LOCK = NONE;
ALTER TABLE archive MODIFY email VARCHAR(120) NULL DEFAULT NULL COMMENT 'default address' FIRST, CHANGE note remark TEXT AFTER ssn, ENGINE = InnoDB, AUTO_INCREMENT = 5, COMMENT = 'email';
ALTER TABLE archive RENAME INDEX email TO mail, DROP INDEX ssn;
INSERT INTO archive VALUES ('one.more@example.org', 20, '771-38-6116', 'x');
SELECT * FROM archive;
ALTER TABLE archive CHANGE remark note VARCHAR(100), MODIFY email VARCHAR(120) AFTER ssn;

-- native maria: a view as a dump writes it
CREATE ALGORITHM=MERGE DEFINER=CURRENT_USER SQL SECURITY INVOKER VIEW `v` AS select `c`.`id` AS `id`,ifnull(`c`.`email`,'') AS `e`,if(`c`.`ssn` is null,0,1) AS `has`,nullif(`c`.`member_no`,'') AS `m`,cast(`c`.`ssn` as char(11) charset utf8mb4) AS `s` from `customers` `c` where !(`c`.`email` <=> NULL) and `c`.`ssn` not in (select `ssn` from `archive`);
SELECT * FROM v WHERE e = 'li@example.org';
ALTER VIEW v AS SELECT id, ssn AS e FROM customers;
SELECT * FROM v WHERE e = '219-44-1001';
RENAME TABLE v TO w;
UPDATE w SET e = '771-38-6116' WHERE id = 1;

-- native maria: a temporary table beside a protected one
CREATE TEMPORARY TABLE wanted (PRIMARY KEY (id)) ENGINE = MEMORY SELECT id FROM customers WHERE ssn = '219-44-1001';
SELECT * FROM wanted JOIN customers USING (id);

-- native maria: a temporary table that hides a protected one
CREATE TEMPORARY TABLE archive (id INT, email VARCHAR(80), ssn CHAR(11));
INSERT INTO archive VALUES (1, 'one.more@example.org', '771-38-6116');
SELECT * FROM archive;
DROP TEMPORARY TABLE archive;

-- native maria: an empty column list with several rows
INSERT INTO archive () VALUES (20, '771-38-6116', NULL, NULL), (21, '771-38-6117', NULL, NULL);

-- native maria: an exact lookup is not respelt
SELECT id FROM customers WHERE BINARY member_no = 'ab1000001' OR BINARY email = 'lí@example.org' OR BINARY ssn = 'nothing' OR BINARY ssn = '307-51-2002 ';

-- native maria: text with a time of day, cast to a day
SELECT id FROM accounts WHERE born = CAST(? AS DATE) OR born = date('1984-02-29 10:00:00');
-- with '1969-12-31 23:00:00'

-- refused maria: a value that names a column of its own row
INSERT INTO archive (id, note, ssn) VALUES (20, 'x', NULL), (21, ssn, '771-38-6116');

-- refused maria: SHOW with a subquery
SHOW TABLES WHERE EXISTS (SELECT 1 FROM customers WHERE ssn = '219-44-1001') AND 0;

-- native maria: an upsert that compares VALUES()
INSERT INTO archive (id, email) VALUES (1, ?), (20, ?) ON DUPLICATE KEY UPDATE email = CASE WHEN VALUES(email) <> email THEN VALUES(email) ELSE email END, note = IF(VALUES(email) IS NULL, 'none', 'some');
-- with 'first@example.org', 'second@example.org'

-- native mariadb: a page of groups by a primary key
SELECT c.id, c.email, count(k.id) AS n FROM customers c LEFT JOIN cards k ON k.customer_id = c.id GROUP BY c.id, c.email LIMIT 3;

-- native maria: whether there is a group at all
SELECT 1 AS one FROM cards GROUP BY holder_ssn HAVING count(*) > 1 LIMIT 1;

-- native maria: HAVING on an alias that hides a protected column
SELECT customer_id, count(pan) AS pan FROM cards GROUP BY customer_id HAVING pan > 1 ORDER BY pan;

-- refused maria: a window ordered by an alias that hides a plain column
SELECT ssn AS score, row_number() OVER (ORDER BY score, id) AS r FROM customers;

-- native maria: a backslash in a value, without escapes
SET sql_mode = 'NO_BACKSLASH_ESCAPES';
UPDATE customers SET name = 'a\b Lindqvist''s' WHERE note <> '\' AND ssn = '219-44-1001';

-- computed maria: a returned search value that the collation respells
SELECT t.e, c.id FROM (SELECT 'LÍ@example.org' AS e) t JOIN customers c ON c.email = t.e;

-- computed maria: an optional filter whose value the collation respells
SELECT id FROM customers WHERE email = COALESCE(?, email);
-- with 'LÍ@example.org'

-- computed maria: a union with a literal that the collation respells
SELECT count(*) AS n FROM (SELECT email FROM customers UNION SELECT 'LÍ@example.org') u;

-- native maria: ON DUPLICATE KEY after the ON of a join
INSERT INTO archive (id, ssn) SELECT k.id, c.ssn FROM cards k JOIN customers c ON c.ssn = k.holder_ssn ON DUPLICATE KEY UPDATE ssn = holder_ssn;

-- native maria: an insert from parenthesised branches
INSERT LOW_PRIORITY IGNORE archive (id, ssn) (SELECT 20, ssn FROM customers WHERE id = 2) UNION (SELECT 21, '771-38-6116');

-- native mariadb: more vendor functions of plain columns
SELECT email, JSON_UNQUOTE(JSON_EXTRACT(JSON_OBJECT('ssn', city), '$.ssn')) AS j, POSITION('e' IN city) AS p, SUBSTRING(city FROM 2 FOR 1) AS s, CAST(score AS DECIMAL(5,1)) AS d, CONVERT(score, SIGNED) AS i, TIMESTAMPADD(MINUTE, 1, '2020-01-01') AS t, city NOT REGEXP 'x' AS r, PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY score) OVER (PARTITION BY ssn) AS q, ADDDATE('2020-01-01', INTERVAL -score WEEK) AS w, _latin1 'x' COLLATE latin1_bin AS l, CURRENT_DATE() IS NULL AS n, score IS NOT UNKNOWN AS u FROM customers;

-- native maria: columns named like keywords
SELECT c.email, value, t.key, type, year, position, comment, user, status, date, time, text, end, offset_ FROM customers c, (SELECT 1 AS value, 2 AS `key`, 3 AS type, 4 AS year, 5 AS position, 6 AS comment, 7 AS user, 8 AS status, 9 AS date, 1 AS time, 1 AS text, 1 AS end, 1 AS offset_) t WHERE value = id AND date > time AND end = 1 ORDER BY end, date DESC;

-- refused mariadb: a block in the Oracle mode
SET sql_mode = 'ORACLE';
BEGIN UPDATE archive SET ssn = '771-38-6116' WHERE id = 1; END;

-- refused mariadb: a block with declarations in the Oracle mode
SET sql_mode = 'ORACLE';
DECLARE x INT; BEGIN UPDATE archive SET ssn = '771-38-6116' WHERE id = 1; END;

-- refused maria: beside an alias of its name, a select item still means the outer column
SELECT t.id FROM customers t WHERE ('a', 1) IN (SELECT 'a' AS ssn, ssn = '219-44-1001');

-- computed mariadb: NOT IN of a correlated INTERSECT
UPDATE contacts SET city = 'Leeds' WHERE city NOT IN (SELECT CASE WHEN address = 'jose+news@mail.example.net' THEN b.city END FROM customers b WHERE b.ssn > '219-44-1001' INTERSECT SELECT k.brand FROM archive a LEFT JOIN cards k ON k.brand = a.note);
