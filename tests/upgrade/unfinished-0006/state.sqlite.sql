BEGIN TRANSACTION;
CREATE TABLE address (
	url TEXT NOT NULL
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE announcements (
	id INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	due DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE approvals (
	id VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	"key" VARCHAR(64) NOT NULL, 
	user TEXT NOT NULL, 
	expires DATETIME NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "approvals" VALUES('a_fe3d0fda59',1,'2027-01-02 16:56:51.345994','fix','pending','df66e74a554de55675e56cb7806230d21f9b7cb0f6b2d7d4483b55f241aca9c3','ann','2127-01-09 16:56:51.345921','{"id":"a_fe3d0fda59","version":1,"revision":1,"at":"2027-01-02T16:56:51.345994Z","expires":"2127-01-09T16:56:51.345921Z","kind":"fix","status":"pending","key":"df66e74a554de55675e56cb7806230d21f9b7cb0f6b2d7d4483b55f241aca9c3","user":"ann","role":"steward","words":"Move order 1001 to the store channel","sql":"UPDATE orders SET channel = ''store'' WHERE id = 1001","tables":["orders"],"affected_rows":1,"scan_rows":null,"needed":1,"votes":[],"editors":[],"undoes":null,"decided_by":null,"reason":null}');
INSERT INTO "approvals" VALUES('a_53bbb962d8',1,'2027-01-02 16:56:51.853431','read','pending','eef7a29842dfac9b79fecc73b0f5eb9e640e1844af98e13cb7807ab64a676257','ann','2127-01-09 16:56:51.853382','{"id":"a_53bbb962d8","version":1,"revision":1,"at":"2027-01-02T16:56:51.853431Z","expires":"2127-01-09T16:56:51.853382Z","kind":"read","status":"pending","key":"eef7a29842dfac9b79fecc73b0f5eb9e640e1844af98e13cb7807ab64a676257","user":"ann","role":"steward","words":"How wide is our range?","sql":"SELECT COUNT(*) AS products FROM products","tables":["products"],"affected_rows":null,"scan_rows":null,"needed":1,"votes":[],"editors":[],"undoes":null,"decided_by":null,"reason":null}');
INSERT INTO "approvals" VALUES('a_734731740a',1,'2027-01-02 16:56:52.203381','read','pending','3a36cf8ad49b5d674db9534e60f3a8431b90dee744304fc968cfb952c7d7c4bf','ann','2127-01-09 16:56:52.203331','{"id":"a_734731740a","version":1,"revision":1,"at":"2027-01-02T16:56:52.203381Z","expires":"2127-01-09T16:56:52.203331Z","kind":"read","status":"pending","key":"3a36cf8ad49b5d674db9534e60f3a8431b90dee744304fc968cfb952c7d7c4bf","user":"ann","role":"steward","words":"上月各品类商品销售额，用万元","sql":"SELECT \"products\".\"category\", SUM(\"order_lines\".\"amount\") AS \"product_sales\" FROM \"order_lines\" LEFT JOIN \"orders\" ON \"orders\".\"id\" = \"order_lines\".\"order_id\" LEFT JOIN \"products\" ON \"products\".\"id\" = \"order_lines\".\"product_id\" WHERE \"orders\".\"placed_at\" >= ''2026-02-01'' AND \"orders\".\"placed_at\" < ''2026-03-01'' AND \"orders\".\"status\" = ''paid'' GROUP BY \"products\".\"category\" ORDER BY \"product_sales\" DESC, \"products\".\"category\" NULLS LAST","tables":["products"],"affected_rows":null,"scan_rows":null,"needed":1,"votes":[],"editors":[],"undoes":null,"decided_by":null,"reason":null}');
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	approval_id VARCHAR(32) NOT NULL, 
	event TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES(1,'a_fe3d0fda59','{"at":"2027-01-02T16:56:51.379382Z","approval_id":"a_fe3d0fda59","revision":1,"kind":"fix","action":"requested","user":"ann","asked_by":"ann","words":"Move order 1001 to the store channel","sql":"UPDATE orders SET channel = ''store'' WHERE id = 1001","tables":["orders"],"affected_rows":1,"reason":null}');
INSERT INTO "audit" VALUES(2,'a_53bbb962d8','{"at":"2027-01-02T16:56:51.853752Z","approval_id":"a_53bbb962d8","revision":1,"kind":"read","action":"requested","user":"ann","asked_by":"ann","words":"How wide is our range?","sql":"SELECT COUNT(*) AS products FROM products","tables":["products"],"affected_rows":null,"reason":null}');
INSERT INTO "audit" VALUES(3,'a_734731740a','{"at":"2027-01-02T16:56:52.203786Z","approval_id":"a_734731740a","revision":1,"kind":"read","action":"requested","user":"ann","asked_by":"ann","words":"上月各品类商品销售额，用万元","sql":"SELECT \"products\".\"category\", SUM(\"order_lines\".\"amount\") AS \"product_sales\" FROM \"order_lines\" LEFT JOIN \"orders\" ON \"orders\".\"id\" = \"order_lines\".\"order_id\" LEFT JOIN \"products\" ON \"products\".\"id\" = \"order_lines\".\"product_id\" WHERE \"orders\".\"placed_at\" >= ''2026-02-01'' AND \"orders\".\"placed_at\" < ''2026-03-01'' AND \"orders\".\"status\" = ''paid'' GROUP BY \"products\".\"category\" ORDER BY \"product_sales\" DESC, \"products\".\"category\" NULLS LAST","tables":["products"],"affected_rows":null,"reason":null}');
CREATE TABLE counters (
	until BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	PRIMARY KEY (until, name)
);
INSERT INTO "counters" VALUES(1798909020,'user ann',124);
CREATE TABLE credentials (
	digest VARCHAR(64) NOT NULL, 
	kind TEXT NOT NULL, 
	id VARCHAR(16) NOT NULL, 
	ancestors TEXT NOT NULL, 
	user TEXT, 
	role TEXT, 
	claims JSON, 
	details JSON NOT NULL, 
	expires DATETIME NOT NULL, 
	ceiling DATETIME, 
	spent BOOLEAN NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE feishu_cards (
	"key" TEXT NOT NULL, 
	message_id TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	owner TEXT NOT NULL, 
	language TEXT NOT NULL, 
	thread_id TEXT, 
	group_id TEXT, 
	approval_id TEXT, 
	job_id TEXT, 
	PRIMARY KEY ("key")
);
CREATE TABLE feishu_events (
	id TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	body TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE heartbeats (
	worker TEXT NOT NULL, 
	beats BIGINT NOT NULL, 
	PRIMARY KEY (worker)
);
INSERT INTO "heartbeats" VALUES('local-0',7);
CREATE TABLE images (
	approval_id VARCHAR(32) NOT NULL, 
	revision INTEGER NOT NULL, 
	fix TEXT NOT NULL, 
	PRIMARY KEY (approval_id, revision)
);
INSERT INTO "images" VALUES('a_fe3d0fda59',1,'{"table":"orders","verb":"UPDATE","shape":{"schema":"main","name":"orders","columns":[{"name":"id","type":"INTEGER","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"customer_id","type":"INTEGER","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"region_id","type":"INTEGER","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"channel","type":"TEXT","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"status","type":"TEXT","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"amount","type":"DECIMAL(12, 2)","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"placed_at","type":"DATETIME","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null},{"name":"tender","type":"INTEGER","kind":"other","nullable":false,"length":null,"choices":[],"on_update":null}],"generated":[],"triggers":[],"pointers":[{"schema":"main","table":"order_lines","columns":["order_id"],"targets":["id"],"follows":[]}],"flaw":null,"blind_spots":[],"can_hold_stamps":true},"key":["id"],"changed":["channel"],"before":[["integer:1001","integer:5","integer:3","text:online","text:paid","integer:2357","text:2024-01-01 10:09:16","integer:5"]],"after":[["integer:1001","integer:5","integer:3","text:store","text:paid","integer:2357","text:2024-01-01 10:09:16","integer:5"]],"role":"steward","sources":[],"effects":[],"holds_stamps":false}');
CREATE TABLE job_events (
	id INTEGER NOT NULL, 
	job_id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "job_events" VALUES(1,'f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:45.611363','queued');
INSERT INTO "job_events" VALUES(2,'f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:48.288640','planning');
INSERT INTO "job_events" VALUES(3,'f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:51.239717','querying');
INSERT INTO "job_events" VALUES(4,'f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:51.501037','waiting');
INSERT INTO "job_events" VALUES(5,'26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.566901','queued');
INSERT INTO "job_events" VALUES(6,'26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.697978','planning');
INSERT INTO "job_events" VALUES(7,'26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.807516','querying');
INSERT INTO "job_events" VALUES(8,'26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.902944','waiting');
INSERT INTO "job_events" VALUES(9,'34aeb2d353a8a392ffbcf77f237a22ca','2027-01-02 16:56:51.983740','queued');
INSERT INTO "job_events" VALUES(10,'34aeb2d353a8a392ffbcf77f237a22ca','2027-01-02 16:56:52.127034','querying');
INSERT INTO "job_events" VALUES(11,'34aeb2d353a8a392ffbcf77f237a22ca','2027-01-02 16:56:52.264495','waiting');
INSERT INTO "job_events" VALUES(12,'58c1ef62f606637da21e629c4018a9cb','2027-01-02 16:56:52.310751','queued');
INSERT INTO "job_events" VALUES(13,'58c1ef62f606637da21e629c4018a9cb','2027-01-02 16:56:52.491450','planning');
INSERT INTO "job_events" VALUES(14,'58c1ef62f606637da21e629c4018a9cb','2027-01-02 16:56:54.226568','waiting');
INSERT INTO "job_events" VALUES(15,'56e450c709f736478c7627cb86798c4a','2027-01-02 16:56:54.280073','queued');
INSERT INTO "job_events" VALUES(16,'56e450c709f736478c7627cb86798c4a','2027-01-02 16:56:54.385426','planning');
INSERT INTO "job_events" VALUES(17,'56e450c709f736478c7627cb86798c4a','2027-01-02 16:56:54.442419','querying');
INSERT INTO "job_events" VALUES(18,'56e450c709f736478c7627cb86798c4a','2027-01-02 16:56:54.501017','writing');
INSERT INTO "job_events" VALUES(19,'bb78cdd5f5130fa24cb4a1f4ec4c2db8','2027-01-02 16:56:54.535714','queued');
CREATE TABLE jobs (
	id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	role TEXT, 
	can JSON NOT NULL, 
	thread_id VARCHAR(64) NOT NULL, 
	request TEXT NOT NULL, 
	idempotency_key TEXT, 
	status TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "jobs" VALUES('f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:45.610536','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','fix','{"message":"Move order 1001 to the store channel","thread_id":"fix"}',NULL,'waiting',1);
INSERT INTO "jobs" VALUES('26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.566596','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','planned-read','{"message":"How wide is our range?","thread_id":"planned-read"}',NULL,'waiting',1);
INSERT INTO "jobs" VALUES('34aeb2d353a8a392ffbcf77f237a22ca','2027-01-02 16:56:51.983478','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','direct-read','{"message":"上月各品类商品销售额，用万元","thread_id":"direct-read"}',NULL,'waiting',1);
INSERT INTO "jobs" VALUES('58c1ef62f606637da21e629c4018a9cb','2027-01-02 16:56:52.310482','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','asked-back','{"message":"How busy are weekends?","thread_id":"asked-back"}',NULL,'waiting',1);
INSERT INTO "jobs" VALUES('56e450c709f736478c7627cb86798c4a','2027-01-02 16:56:54.279855','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','running','{"message":"How many orders were squeezed into weekends?","thread_id":"running"}',NULL,'writing',1);
INSERT INTO "jobs" VALUES('bb78cdd5f5130fa24cb4a1f4ec4c2db8','2027-01-02 16:56:54.535513','ann','steward','["admin", "approve", "ask", "confirm", "propose", "read_code", "waive"]','running','{"message":"refunds last month","thread_id":"running"}',NULL,'queued',1);
CREATE TABLE model_calls (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	thread_id VARCHAR(64) NOT NULL, 
	trace_id VARCHAR(32) NOT NULL, 
	step TEXT NOT NULL, 
	model TEXT NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost FLOAT NOT NULL, 
	elapsed_ms FLOAT NOT NULL, bytes_sent INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "model_calls" VALUES(1,'2027-01-02 16:56:48.377508','ann','fix','f9bed1511806a7a7b08acb544c0b2b7f','plan','scripted',1000,100,0.0,1.45446180004000780172e+01,7930);
INSERT INTO "model_calls" VALUES(2,'2027-01-02 16:56:51.777772','ann','planned-read','26245319d0c7485fbcae45718a15212f','plan','scripted',1000,100,0.0,5.57365569993635290302e+01,7828);
INSERT INTO "model_calls" VALUES(3,'2027-01-02 16:56:52.532074','ann','asked-back','58c1ef62f606637da21e629c4018a9cb','plan','scripted',1000,100,0.0,1.77911900000253808684e+01,7828);
INSERT INTO "model_calls" VALUES(4,'2027-01-02 16:56:54.417685','ann','running','56e450c709f736478c7627cb86798c4a','plan','scripted',1000,100,0.0,1.8995056999301596079e+01,7846);
CREATE TABLE preferences (
	user TEXT NOT NULL, 
	id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (user, id)
);
CREATE TABLE queries (
	id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	role TEXT, 
	purpose TEXT NOT NULL, 
	sql_asked TEXT NOT NULL, 
	sql_run TEXT, 
	rules JSON NOT NULL, 
	row_count INTEGER, 
	elapsed_ms FLOAT NOT NULL, 
	error_code TEXT, 
	result TEXT, 
	meaning TEXT, trace_id VARCHAR(32), 
	PRIMARY KEY (id)
);
INSERT INTO "queries" VALUES('q_3bfaa8a5d981a8a2','2027-01-02 16:56:45.917082','ann','steward','profile a table','SELECT "channel", "status", "placed_at", "id", "customer_id", "region_id", "tender" FROM "orders" LIMIT 2000','SELECT "channel", "status", "placed_at", "id", "customer_id", "region_id", "tender" FROM (SELECT "id", "customer_id", "region_id", "channel", "status", "placed_at", "tender" FROM "orders" WHERE (NOT EXISTS(SELECT 1 FROM "customers" WHERE "customers"."id" = "orders"."customer_id" AND NOT (is_test = 0) IS TRUE))) AS "orders" LIMIT 2000','["no_test_accounts"]',2000,1.04771626999536238145e+02,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_626deaaa3df18b5b','2027-01-02 16:56:46.069400','ann','steward','profile a table','SELECT "channel", COUNT(*) FROM (SELECT "channel" FROM "orders" LIMIT 1000000) AS scanned GROUP BY "channel" ORDER BY COUNT(*) DESC LIMIT 1002','SELECT "channel", COUNT(*) FROM (SELECT "channel" FROM (SELECT "channel" FROM "orders" WHERE (NOT EXISTS(SELECT 1 FROM "customers" WHERE "customers"."id" = "orders"."customer_id" AND NOT (is_test = 0) IS TRUE))) AS "orders" LIMIT 1000000) AS scanned GROUP BY "channel" ORDER BY COUNT(*) DESC LIMIT 1002','["no_test_accounts"]',3,1.38864042000022891443e+02,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_a3247801ebd0a2cf','2027-01-02 16:56:46.186625','ann','steward','profile a table','SELECT "status", COUNT(*) FROM (SELECT "status" FROM "orders" LIMIT 1000000) AS scanned GROUP BY "status" ORDER BY COUNT(*) DESC LIMIT 1002','SELECT "status", COUNT(*) FROM (SELECT "status" FROM (SELECT "status" FROM "orders" WHERE (NOT EXISTS(SELECT 1 FROM "customers" WHERE "customers"."id" = "orders"."customer_id" AND NOT (is_test = 0) IS TRUE))) AS "orders" LIMIT 1000000) AS scanned GROUP BY "status" ORDER BY COUNT(*) DESC LIMIT 1002','["no_test_accounts"]',3,1.11344541000107710715e+02,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_9d06b8a0ea8f0dd9','2027-01-02 16:56:46.273620','ann','steward','profile a table','SELECT "name", "city", "level", "id", "is_test", "joined_at" FROM "customers" LIMIT 2000','SELECT "name", "city", "level", "id", "is_test", "joined_at" FROM (SELECT "id", "name", "city", "level", "is_test", "joined_at" FROM "customers" WHERE (is_test = 0)) AS "customers" LIMIT 2000','["no_test_accounts"]',2000,5.92488679994858102872e+01,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_ecc6d3f5b9150d39','2027-01-02 16:56:46.405336','ann','steward','profile a table','SELECT "name", COUNT(*) FROM (SELECT "name" FROM "customers" LIMIT 1000000) AS scanned GROUP BY "name" ORDER BY COUNT(*) DESC LIMIT 100002','SELECT "name", COUNT(*) FROM (SELECT "name" FROM (SELECT "name" FROM "customers" WHERE (is_test = 0)) AS "customers" LIMIT 1000000) AS scanned GROUP BY "name" ORDER BY COUNT(*) DESC LIMIT 100002','["no_test_accounts"]',4731,1.23915086000124574638e+02,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_67d099c512004232','2027-01-02 16:56:46.466490','ann','steward','profile a table','SELECT "city", COUNT(*) FROM (SELECT "city" FROM "customers" LIMIT 1000000) AS scanned GROUP BY "city" ORDER BY COUNT(*) DESC LIMIT 1002','SELECT "city", COUNT(*) FROM (SELECT "city" FROM (SELECT "city" FROM "customers" WHERE (is_test = 0)) AS "customers" LIMIT 1000000) AS scanned GROUP BY "city" ORDER BY COUNT(*) DESC LIMIT 1002','["no_test_accounts"]',17,4.86666869992404826916e+01,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_97b5b684e3451288','2027-01-02 16:56:46.515816','ann','steward','profile a table','SELECT "level", COUNT(*) FROM (SELECT "level" FROM "customers" LIMIT 1000000) AS scanned GROUP BY "level" ORDER BY COUNT(*) DESC LIMIT 1002','SELECT "level", COUNT(*) FROM (SELECT "level" FROM (SELECT "level" FROM "customers" WHERE (is_test = 0)) AS "customers" LIMIT 1000000) AS scanned GROUP BY "level" ORDER BY COUNT(*) DESC LIMIT 1002','["no_test_accounts"]',3,4.73149080007715383544e+01,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_4a97a265a5610229','2027-01-02 16:56:46.558179','ann','steward','profile a table','SELECT "name", "id" FROM "regions" LIMIT 2000','SELECT "name", "id" FROM "regions" LIMIT 2000','[]',6,2.56962829998883535154e+01,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_03fddc625988fea0','2027-01-02 16:56:46.640604','ann','steward','profile a table','SELECT "id", "order_id", "product_id", "quantity" FROM "order_lines" LIMIT 2000','SELECT "id", "order_id", "product_id", "quantity" FROM (SELECT "id", "order_id", "product_id", "quantity" FROM "order_lines" WHERE (NOT EXISTS(SELECT 1 FROM "orders" WHERE "orders"."id" = "order_lines"."order_id" AND EXISTS(SELECT 1 FROM "customers" WHERE "customers"."id" = "orders"."customer_id" AND NOT (is_test = 0) IS TRUE)))) AS "order_lines" LIMIT 2000','["no_test_accounts"]',2000,71.5967099995396,NULL,NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_c6e05a93559b0c70','2027-01-02 16:56:46.686265','ann','steward','profile a table','SELECT "name", "category", "id" FROM "products" LIMIT 2000',NULL,'[]',NULL,1.22849769995809765532e+01,'approval_required',NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_7c4e78be598f6eb3','2027-01-02 16:56:46.689062','ann','steward','profile a table','SELECT "name" FROM "products" LIMIT 2000',NULL,'[]',NULL,1.6544830004932009615e+00,'approval_required',NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_77e9e8b7a6ce1b09','2027-01-02 16:56:46.723222','ann','steward','profile a table','SELECT "category", "id" FROM "products" LIMIT 2000',NULL,'[]',NULL,3.34768110005825292319e+01,'approval_required',NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_69054a21cf08f8d8','2027-01-02 16:56:46.725534','ann','steward','profile a table','SELECT "category" FROM "products" LIMIT 2000',NULL,'[]',NULL,1.34117299967329017817e+00,'approval_required',NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_99ef5f5a58a50209','2027-01-02 16:56:46.738922','ann','steward','profile a table','SELECT "id" FROM "products" LIMIT 2000',NULL,'[]',NULL,1.28009609998116502538e+01,'approval_required',NULL,NULL,'f9bed1511806a7a7b08acb544c0b2b7f');
INSERT INTO "queries" VALUES('q_cb5a5a93fe958a18','2027-01-02 16:56:51.809685','ann','steward','How wide is our range?','SELECT COUNT(*) AS products FROM products',NULL,'[]',NULL,1.06174299980921205133e+00,'approval_required',NULL,'{"columns":[{}]}','26245319d0c7485fbcae45718a15212f');
INSERT INTO "queries" VALUES('q_c2a07c76df767296','2027-01-02 16:56:54.476757','ann','steward','How many orders were placed on weekends?','SELECT COUNT(*) AS orders FROM orders WHERE strftime(''%w'', placed_at) IN (''0'', ''6'')','SELECT COUNT(*) AS orders FROM (SELECT "placed_at" FROM "orders" WHERE (NOT EXISTS(SELECT 1 FROM "customers" WHERE "customers"."id" = "orders"."customer_id" AND NOT (is_test = 0) IS TRUE))) AS orders WHERE strftime(''%w'', placed_at) IN (''0'', ''6'')','["no_test_accounts"]',1,3.31344969999918248504e+01,NULL,'{"query_id":"q_c2a07c76df767296","sql":"SELECT COUNT(*) AS orders FROM (SELECT \"placed_at\" FROM \"orders\" WHERE (NOT EXISTS(SELECT 1 FROM \"customers\" WHERE \"customers\".\"id\" = \"orders\".\"customer_id\" AND NOT (is_test = 0) IS TRUE))) AS orders WHERE strftime(''%w'', placed_at) IN (''0'', ''6'')","columns":["orders"],"kinds":["integer"],"rows":[[8781]],"truncated":false,"rules_applied":["no_test_accounts"],"masked":[],"waived":[],"accepted":[]}','{"columns":[{}]}','56e450c709f736478c7627cb86798c4a');
CREATE TABLE snapshots (
	name VARCHAR(255) NOT NULL, 
	version TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE traces (
	id INTEGER NOT NULL, 
	trace_id VARCHAR(32) NOT NULL, 
	client_id VARCHAR(64), 
	at DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	role TEXT, 
	thread_id VARCHAR(64), 
	sight TEXT NOT NULL, 
	steps TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	thread_id VARCHAR(64) NOT NULL, 
	number INTEGER NOT NULL, 
	trace_id VARCHAR(32) NOT NULL, 
	at DATETIME NOT NULL, 
	user TEXT NOT NULL, 
	role TEXT NOT NULL, 
	question TEXT NOT NULL, 
	status TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	memory TEXT NOT NULL, 
	rating TEXT, 
	comment TEXT, 
	share_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (trace_id), 
	UNIQUE (share_id)
);
INSERT INTO "turns" VALUES(1,'fix',1,'f9bed1511806a7a7b08acb544c0b2b7f','2027-01-02 16:56:51.481477','ann','steward','Move order 1001 to the store channel','pending_approval','This would change 1 row of orders. Nothing has been written: it waits for approval, as a_fe3d0fda59.','{"status":"pending_approval","thread_id":"fix","trace_id":"f9bed1511806a7a7b08acb544c0b2b7f","language":"en","message":"This would change 1 row of orders. Nothing has been written: it waits for approval, as a_fe3d0fda59.","approval":{"id":"a_fe3d0fda59","kind":"fix","status":"pending","revision":1,"at":"2027-01-03T00:56:51+08:00","expires":"2027-01-10T00:56:51+08:00","asked_by":"ann","role":"steward","words":"Move order 1001 to the store channel","sql":"UPDATE orders SET channel = ''store'' WHERE id = 1001","tables":["orders"],"affected_rows":1,"scan_rows":null,"needed":1,"approved_by":[],"editors":[],"undoes":null,"decided_by":null,"reason":null,"preview":{"columns":["id","customer_id","region_id","channel","status","amount","placed_at","tender"],"key":["id"],"changed":["channel"],"masked":[],"rows":[{"before":{"id":1001,"customer_id":5,"region_id":3,"channel":"online","status":"paid","amount":2357,"placed_at":"2024-01-01 10:09:16","tender":5},"after":{"id":1001,"customer_id":5,"region_id":3,"channel":"store","status":"paid","amount":2357,"placed_at":"2024-01-01 10:09:16","tender":5}}],"truncated":false,"effects":[],"stamps":[],"orphans":[],"notes":["Reporting rules hide no rows from a fix, so these may include rows that reports leave out."]},"may":["edit","reject"]},"usage":{"model_calls":1,"input_tokens":1000,"output_tokens":100,"bytes_sent":7930,"cost":0.0}}','{"query":null,"history":[{"question":"Move order 1001 to the store channel","plan":"{\"fix\":\"UPDATE orders SET channel = ''store'' WHERE id = 1001\"}"}],"pending":null,"reported":false,"waive":[],"looks":{}}',NULL,NULL,NULL);
INSERT INTO "turns" VALUES(2,'planned-read',1,'26245319d0c7485fbcae45718a15212f','2027-01-02 16:56:51.869785','ann','steward','How wide is our range?','pending_approval','Reading products needs approval, which has been requested as a_53bbb962d8. The answer will follow in this thread.','{"status":"pending_approval","thread_id":"planned-read","trace_id":"26245319d0c7485fbcae45718a15212f","language":"en","message":"Reading products needs approval, which has been requested as a_53bbb962d8. The answer will follow in this thread.","approval":{"id":"a_53bbb962d8","kind":"read","status":"pending","revision":1,"at":"2027-01-03T00:56:51+08:00","expires":"2027-01-10T00:56:51+08:00","asked_by":"ann","role":"steward","words":"How wide is our range?","sql":"SELECT COUNT(*) AS products FROM products","tables":["products"],"affected_rows":null,"scan_rows":null,"needed":1,"approved_by":[],"editors":[],"undoes":null,"decided_by":null,"reason":null,"preview":null,"may":["reject"]},"usage":{"model_calls":1,"input_tokens":1000,"output_tokens":100,"bytes_sent":7828,"cost":0.0}}','{"query":null,"history":[{"question":"How wide is our range?","plan":"{\"steps\":[{\"sql\":\"SELECT COUNT(*) AS products FROM products\"}],\"say\":\"There are {products}.\"}"}],"pending":null,"reported":false,"waive":[],"looks":{}}',NULL,NULL,NULL);
INSERT INTO "turns" VALUES(3,'direct-read',1,'34aeb2d353a8a392ffbcf77f237a22ca','2027-01-02 16:56:52.263446','ann','steward','上月各品类商品销售额，用万元','pending_approval','读取 products 需要审批，已提交申请 a_734731740a。获批后会在这个会话里给出答案。','{"status":"pending_approval","thread_id":"direct-read","trace_id":"34aeb2d353a8a392ffbcf77f237a22ca","language":"zh","message":"读取 products 需要审批，已提交申请 a_734731740a。获批后会在这个会话里给出答案。","approval":{"id":"a_734731740a","kind":"read","status":"pending","revision":1,"at":"2027-01-03T00:56:52+08:00","expires":"2027-01-10T00:56:52+08:00","asked_by":"ann","role":"steward","words":"上月各品类商品销售额，用万元","sql":"SELECT \"products\".\"category\", SUM(\"order_lines\".\"amount\") AS \"product_sales\" FROM \"order_lines\" LEFT JOIN \"orders\" ON \"orders\".\"id\" = \"order_lines\".\"order_id\" LEFT JOIN \"products\" ON \"products\".\"id\" = \"order_lines\".\"product_id\" WHERE \"orders\".\"placed_at\" >= ''2026-02-01'' AND \"orders\".\"placed_at\" < ''2026-03-01'' AND \"orders\".\"status\" = ''paid'' GROUP BY \"products\".\"category\" ORDER BY \"product_sales\" DESC, \"products\".\"category\" NULLS LAST","tables":["products"],"affected_rows":null,"scan_rows":null,"needed":1,"approved_by":[],"editors":[],"undoes":null,"decided_by":null,"reason":null,"preview":null,"may":["reject"]},"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"bytes_sent":0,"cost":0.0}}','{"query":{"metrics":["product_sales"],"group_by":["products.category"],"grain":null,"period":{"start":"2026-02-01","end":"2026-02-28"},"filters":[],"segments":[],"without_segments":[],"compare":null,"share":false,"share_of":[],"running_total":false,"having":[],"order":null,"limit":null},"history":[{"question":"上月各品类商品销售额","plan":"{\"steps\":[{\"query\":{\"metrics\":[\"product_sales\"],\"group_by\":[\"products.category\"],\"period\":{\"start\":\"2026-02-01\",\"end\":\"2026-02-28\"}}}]}"}],"pending":null,"reported":false,"waive":[],"looks":{"money_scale":"wan"}}',NULL,NULL,NULL);
INSERT INTO "turns" VALUES(4,'asked-back',1,'58c1ef62f606637da21e629c4018a9cb','2027-01-02 16:56:54.198639','ann','steward','How busy are weekends?','needs_clarification','Which days?
  A. Saturdays
  B. Both','{"status":"needs_clarification","thread_id":"asked-back","trace_id":"58c1ef62f606637da21e629c4018a9cb","language":"en","message":"Which days?\n  A. Saturdays\n  B. Both","questions":[{"question":"Which days?","options":["Saturdays","Both"]}],"usage":{"model_calls":1,"input_tokens":1000,"output_tokens":100,"bytes_sent":7828,"cost":0.0}}','{"query":null,"history":[{"question":"How busy are weekends?","plan":"{\"ask\":[{\"question\":\"Which days?\",\"options\":[\"Saturdays\",\"Both\"]}]}"}],"pending":{"question":"How busy are weekends?","language":"en","questions":[{"question":"Which days?","options":["Saturdays","Both"]}],"readings":null},"reported":false,"waive":[],"looks":{}}',NULL,NULL,NULL);
CREATE TABLE waits (
	trace_id VARCHAR(32) NOT NULL, 
	approval_id VARCHAR(32) NOT NULL, 
	question TEXT NOT NULL, 
	PRIMARY KEY (trace_id)
);
INSERT INTO "waits" VALUES('f9bed1511806a7a7b08acb544c0b2b7f','a_fe3d0fda59','{"task":{"question":"Move order 1001 to the store channel","thread_id":"fix","trace_id":"f9bed1511806a7a7b08acb544c0b2b7f","history":[],"preferences":[],"looks":{"money_scale":null,"decimals":null,"language":null},"language":"en","notes":[],"resumable":false,"said":"Move order 1001 to the store channel","plan":"{\"fix\":\"UPDATE orders SET channel = ''store'' WHERE id = 1001\"}"},"can":["propose","waive","ask","admin","confirm","read_code","approve"],"today":"2026-03-18","memory":{"query":null,"history":[],"pending":null,"reported":false,"waive":[],"looks":{}},"direct":null}');
INSERT INTO "waits" VALUES('26245319d0c7485fbcae45718a15212f','a_53bbb962d8','{"task":{"question":"How wide is our range?","thread_id":"planned-read","trace_id":"26245319d0c7485fbcae45718a15212f","history":[],"preferences":[],"looks":{"money_scale":null,"decimals":null,"language":null},"language":"en","notes":[],"resumable":false,"said":"How wide is our range?","plan":"{\"steps\":[{\"sql\":\"SELECT COUNT(*) AS products FROM products\"}],\"say\":\"There are {products}.\"}"},"can":["propose","waive","ask","admin","confirm","read_code","approve"],"today":"2026-03-18","memory":{"query":null,"history":[],"pending":null,"reported":false,"waive":[],"looks":{}},"direct":null}');
INSERT INTO "waits" VALUES('34aeb2d353a8a392ffbcf77f237a22ca','a_734731740a','{"task":{"question":"上月各品类商品销售额","thread_id":"direct-read","trace_id":"34aeb2d353a8a392ffbcf77f237a22ca","history":[],"preferences":[],"looks":{"money_scale":"wan","decimals":null,"language":null},"language":"zh","notes":[],"resumable":false,"said":"上月各品类商品销售额，用万元","plan":"{\"steps\":[{\"query\":{\"metrics\":[\"product_sales\"],\"group_by\":[\"products.category\"],\"period\":{\"start\":\"2026-02-01\",\"end\":\"2026-02-28\"}}}]}"},"can":["propose","waive","ask","admin","confirm","read_code","approve"],"today":"2026-03-18","memory":{"query":null,"history":[],"pending":null,"reported":false,"waive":[],"looks":{"money_scale":"wan"}},"direct":{"query":{"metrics":["product_sales"],"group_by":["products.category"],"grain":null,"period":{"start":"2026-02-01","end":"2026-02-28"},"filters":[],"segments":[],"without_segments":[],"compare":null,"share":false,"share_of":[],"running_total":false,"having":[],"order":null,"limit":null},"carried":[],"waive":[]}}');
CREATE UNIQUE INDEX jobs_by_key ON jobs (user, idempotency_key);
CREATE INDEX jobs_by_status ON jobs (status, user);
CREATE INDEX ix_job_events_job_id ON job_events (job_id);
CREATE INDEX model_calls_by_trace ON model_calls (trace_id);
CREATE INDEX model_calls_by_user ON model_calls (user, at);
CREATE INDEX turns_by_user ON turns (user, role, id);
CREATE UNIQUE INDEX turns_in_order ON turns (user, role, thread_id, number);
CREATE INDEX credentials_by_kind ON credentials (kind, expires);
CREATE INDEX ix_credentials_expires ON credentials (expires);
CREATE INDEX ix_traces_trace_id ON traces (trace_id);
CREATE INDEX ix_traces_at ON traces (at);
CREATE INDEX ix_traces_client_id ON traces (client_id);
CREATE INDEX approvals_by_status ON approvals (status, kind, expires);
CREATE INDEX ix_approvals_key ON approvals ("key");
CREATE INDEX ix_audit_approval_id ON audit (approval_id);
CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only.'); END;
CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only.'); END;
CREATE TRIGGER audit_no_replace BEFORE INSERT ON audit WHEN NEW.id IN (SELECT id FROM audit) BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only.'); END;
CREATE INDEX ix_feishu_events_at ON feishu_events (at);
CREATE INDEX feishu_cards_by_owner ON feishu_cards (owner, at);
CREATE INDEX ix_feishu_cards_approval_id ON feishu_cards (approval_id);
CREATE INDEX ix_feishu_cards_message_id ON feishu_cards (message_id);
COMMIT;
