PRAGMA application_id = 1668442466;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE grades (                                  -- the coach's; they can always be worked out again
        match INTEGER NOT NULL, game INTEGER NOT NULL, given_up TEXT NOT NULL, grades TEXT NOT NULL,
        PRIMARY KEY (match, game)
    );
CREATE TABLE importing (match INTEGER PRIMARY KEY);
CREATE TABLE left_out (match INTEGER NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (match, game)) WITHOUT ROWID;
INSERT INTO "left_out" VALUES(1,1);
CREATE TABLE log (
        match INTEGER NOT NULL, place INTEGER NOT NULL, command TEXT NOT NULL,
        PRIMARY KEY (match, place)
    ) WITHOUT ROWID;
INSERT INTO "log" VALUES(1,0,'{"type":"starter","card":"5"}');
INSERT INTO "log" VALUES(1,1,'{"type":"play","seat":0,"card":"7"}');
INSERT INTO "log" VALUES(1,2,'{"type":"play","seat":1,"card":"8"}');
INSERT INTO "log" VALUES(1,3,'{"type":"play","seat":0,"card":"J"}');
INSERT INTO "log" VALUES(1,4,'{"type":"play","seat":1,"card":"2"}');
INSERT INTO "log" VALUES(1,5,'{"type":"pass","seat":0}');
INSERT INTO "log" VALUES(1,6,'{"type":"play","seat":1,"card":"3"}');
INSERT INTO "log" VALUES(1,7,'{"type":"go"}');
INSERT INTO "log" VALUES(1,8,'{"type":"play","seat":0,"card":"8"}');
INSERT INTO "log" VALUES(1,9,'{"type":"play","seat":1,"card":"4"}');
INSERT INTO "log" VALUES(1,10,'{"type":"play","seat":0,"card":"Q"}');
INSERT INTO "log" VALUES(1,11,'{"type":"show_hand","seat":0,"claim":4}');
INSERT INTO "log" VALUES(1,12,'{"type":"muggins","seat":1}');
INSERT INTO "log" VALUES(1,13,'{"type":"show_hand","seat":1,"flush":4}');
INSERT INTO "log" VALUES(1,14,'{"type":"crib_card","card":"K"}');
INSERT INTO "log" VALUES(1,15,'{"type":"crib_card","card":"K"}');
INSERT INTO "log" VALUES(1,16,'{"type":"crib_card","card":"9"}');
INSERT INTO "log" VALUES(1,17,'{"type":"crib_card","card":"A"}');
INSERT INTO "log" VALUES(1,18,'{"type":"show_crib","claim":8}');
INSERT INTO "log" VALUES(1,19,'{"type":"no_muggins"}');
INSERT INTO "log" VALUES(1,20,'{"type":"starter","card":"JH"}');
INSERT INTO "log" VALUES(1,21,'{"type":"void_deal"}');
INSERT INTO "log" VALUES(1,22,'{"type":"set_dealer","seat":1}');
INSERT INTO "log" VALUES(1,23,'{"type":"starter","card":"5C"}');
INSERT INTO "log" VALUES(1,24,'{"type":"play","seat":0,"card":"KD"}');
INSERT INTO "log" VALUES(1,25,'{"type":"play","seat":1,"card":"QS"}');
INSERT INTO "log" VALUES(1,26,'{"type":"play","seat":0,"card":"5H"}');
INSERT INTO "log" VALUES(1,27,'{"type":"pass","seat":1}');
INSERT INTO "log" VALUES(1,28,'{"type":"play","seat":0,"card":"2C"}');
INSERT INTO "log" VALUES(1,29,'{"type":"play","seat":1,"card":"3D"}');
INSERT INTO "log" VALUES(1,30,'{"type":"settle_renege","penalty":true}');
INSERT INTO "log" VALUES(1,31,'{"type":"end_play"}');
INSERT INTO "log" VALUES(1,32,'{"type":"hand_card","seat":0,"card":"9S"}');
INSERT INTO "log" VALUES(1,33,'{"type":"show_hand","seat":0}');
INSERT INTO "log" VALUES(1,34,'{"type":"show_hand","seat":1,"points":2}');
INSERT INTO "log" VALUES(1,35,'{"type":"next_deal"}');
INSERT INTO "log" VALUES(1,36,'{"type":"set_scores","scores":[55,40]}');
INSERT INTO "log" VALUES(1,37,'{"type":"peg","seat":0,"points":4}');
INSERT INTO "log" VALUES(1,38,'{"type":"peg","seat":0,"points":3,"more":true}');
INSERT INTO "log" VALUES(1,39,'{"type":"next_game"}');
INSERT INTO "log" VALUES(1,40,'{"type":"peg","seat":1,"points":2}');
INSERT INTO "log" VALUES(2,0,'{"type":"peg","seat":0,"points":121}');
INSERT INTO "log" VALUES(3,0,'{"type":"peg","seat":0,"points":2}');
INSERT INTO "log" VALUES(3,1,'{"type":"peg","seat":1,"points":3}');
INSERT INTO "log" VALUES(3,2,'{"type":"rewind","entry":2}');
INSERT INTO "log" VALUES(3,3,'{"type":"amend","entry":1,"action":{"type":"peg","seat":0,"points":4}}');
INSERT INTO "log" VALUES(3,4,'{"type":"amend","entry":1,"actions":[{"type":"peg","seat":0,"points":5}]}');
INSERT INTO "log" VALUES(3,5,'{"type":"peg","seat":1,"points":7}');
INSERT INTO "log" VALUES(3,6,'{"type":"undo"}');
CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        date TEXT NOT NULL,               -- for show only: a Pi's clock can be wrong
        setup TEXT NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0
    , listed_at TEXT NOT NULL DEFAULT '', seed TEXT NOT NULL DEFAULT '', origin TEXT NOT NULL DEFAULT '', removed_at TEXT);
INSERT INTO "matches" VALUES(1,'every-line','2026-03-14','{"players":["Łucja","Uncle Bob"],"dealer":1,"target":62,"games":3,"variant":"six-card","flush":true,"nobs":false,"missed":"muggins","next_dealer":"alternate","head_start":[0,10]}',0,'2026-03-14','','every-line',NULL);
INSERT INTO "matches" VALUES(2,'67413f42b5497363','','{"players":["Cy","Dee"],"dealer":0,"target":121,"games":1,"variant":"six-card","flush":true,"nobs":true,"missed":"given","next_dealer":"loser","head_start":[]}',1,'2026-03-14','','67413f42b5497363',NULL);
INSERT INTO "matches" VALUES(3,'3470f18afebb5a21','2026-12-25','{"players":["Ann","Bob"],"dealer":1,"target":121,"games":1,"variant":"six-card","flush":true,"nobs":true,"missed":"given","next_dealer":"loser","head_start":[]}',0,'2026-12-25','','3470f18afebb5a21',NULL);
CREATE TABLE places (                                  -- the finishing order; a place outlasts an undo
        match INTEGER NOT NULL, game INTEGER NOT NULL, place INTEGER NOT NULL,
        evening TEXT, won_at TEXT,                                      -- when it was won, if that was on this board
        PRIMARY KEY (match, game)
    ) WITHOUT ROWID;
INSERT INTO "places" VALUES(1,1,1,'2026-03-14',NULL);
INSERT INTO "places" VALUES(2,1,2,NULL,NULL);
CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
INSERT INTO "players" VALUES(1,'Łucja','łucja');
INSERT INTO "players" VALUES(2,'Uncle Bob','uncle bob');
INSERT INTO "players" VALUES(3,'Cy','cy');
INSERT INTO "players" VALUES(4,'Dee','dee');
INSERT INTO "players" VALUES(5,'Ann','ann');
INSERT INTO "players" VALUES(6,'Bob','bob');
CREATE TABLE replaced_tallies (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL, at TEXT NOT NULL, players TEXT NOT NULL, wins TEXT NOT NULL
    );
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "requests" VALUES('game');
INSERT INTO "requests" VALUES('tap-1');
INSERT INTO "requests" VALUES('tap-2');
INSERT INTO "requests" VALUES('tap-3');
INSERT INTO "requests" VALUES('tap-4');
INSERT INTO "requests" VALUES('tap-5');
INSERT INTO "requests" VALUES('tap-6');
INSERT INTO "requests" VALUES('tap-7');
CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER NOT NULL, game INTEGER NOT NULL, result TEXT NOT NULL, tallies TEXT NOT NULL,
        UNIQUE (match, game)
    );
INSERT INTO "results" VALUES(1,1,1,'{"winner":0,"scores":[62,40]}','[{"best":{"points":6,"cards":"7 J 8 Q 5","crib":false},"claims":1,"missed":2},{"best":{"points":12,"cards":"8 2 3 4 5","crib":false},"claims":1}]');
INSERT INTO "results" VALUES(2,2,1,'{"winner":0,"scores":[121,0]}','[{},{}]');
CREATE TABLE seats (
        match INTEGER NOT NULL, seat INTEGER NOT NULL, player INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1);
INSERT INTO "seats" VALUES(1,1,2);
INSERT INTO "seats" VALUES(2,0,3);
INSERT INTO "seats" VALUES(2,1,4);
INSERT INTO "seats" VALUES(3,0,5);
INSERT INTO "seats" VALUES(3,1,6);
CREATE TABLE state (
        revision INTEGER NOT NULL,
        last_request TEXT,
        match INTEGER,                    -- the one on the table
        preferences TEXT NOT NULL,
        is_backup INTEGER NOT NULL,
        recovery TEXT                     -- what the phones are told, until the next game starts
    , previous INTEGER, ranking_stamp INTEGER NOT NULL DEFAULT 0, last_match INTEGER NOT NULL DEFAULT 0);
INSERT INTO "state" VALUES(8,'tap-7',3,'{"scoring":"suits","own_count":[6],"voice":"phone","brightness":40,"colours":["red","blue","white"]}',0,NULL,NULL,0,3);
CREATE TABLE texts (match INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, body TEXT NOT NULL);
CREATE TABLE throws (
        match INTEGER NOT NULL, game INTEGER NOT NULL, deal INTEGER NOT NULL, throw TEXT NOT NULL,
        PRIMARY KEY (match, game, deal)
    ) WITHOUT ROWID;
INSERT INTO "throws" VALUES(1,1,1,'{"game":1,"deal":1,"seat":1,"cards":["K","9"]}');
CREATE TABLE versions (                                -- another version of a match, a name or a tally
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        version TEXT NOT NULL,
        fingerprint TEXT NOT NULL UNIQUE,
        was_replaced INTEGER NOT NULL                      -- or else it is from a file, and waits for a choice
    , is_converted INTEGER NOT NULL DEFAULT 0);
CREATE TABLE wood (                                    -- tallies from a wooden board; the last for a company stands
        id INTEGER PRIMARY KEY, players TEXT NOT NULL, wins TEXT NOT NULL
    );
CREATE INDEX unfinished ON matches (id) WHERE NOT finished;
CREATE INDEX seats_by_player ON seats (player, match);
CREATE INDEX places_in_order ON places (place);
CREATE TRIGGER result_returned AFTER INSERT ON results
        WHEN EXISTS (SELECT 1 FROM places WHERE (match, game) = (NEW.match, NEW.game))
        BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER result_gone AFTER DELETE ON results BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER place_moved AFTER UPDATE OF place ON places BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER seat_changed AFTER UPDATE ON seats BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER game_left_out AFTER INSERT ON left_out BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER game_let_in AFTER DELETE ON left_out BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER backup_restored AFTER UPDATE OF is_backup ON state
        BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE TRIGGER place_inserted AFTER INSERT ON places
        WHEN EXISTS (SELECT 1 FROM places WHERE place > NEW.place)
        BEGIN UPDATE state SET ranking_stamp = random(); END;
CREATE INDEX matches_as_listed ON matches (listed_at, id);
CREATE TRIGGER regrade_changed AFTER UPDATE ON results
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
CREATE TRIGGER regrade_gone AFTER DELETE ON results
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
CREATE TRIGGER regrade_thrown AFTER INSERT ON throws
        BEGIN DELETE FROM grades WHERE (match, game) = (NEW.match, NEW.game); END;
CREATE TRIGGER regrade_unthrown AFTER DELETE ON throws
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
CREATE INDEX matches_by_origin ON matches (origin);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',6);
INSERT INTO "sqlite_sequence" VALUES('results',2);
CREATE TABLE puzzles (                                 -- each player's first answer to each
        id INTEGER PRIMARY KEY, player INTEGER NOT NULL, kind TEXT NOT NULL, position TEXT NOT NULL, is_right INTEGER NOT NULL,
        UNIQUE (player, position)
    );
CREATE TABLE evenings (id INTEGER PRIMARY KEY, evening TEXT NOT NULL);
COMMIT;
