PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE confirmations (study INTEGER, position INTEGER, trials TEXT, PRIMARY KEY (study, position));
INSERT INTO "confirmations" VALUES(1,0,'ad0ff4cfc19bd6f46c0d2e1b9f40a3a0f982c2d8dbe55d3cf0c4b2a1dbcb2215');
INSERT INTO "confirmations" VALUES(2,0,'c9eae20421f440877fdc64a08908c7af161b1df03c247754979bf0ea7f0872ea');
CREATE TABLE points (study INTEGER, position INTEGER, model TEXT, trials TEXT, platform TEXT, PRIMARY KEY (study, position));
INSERT INTO "points" VALUES(1,0,'397a7f1a29ff5963180b305eba83faaa817b54423009ac24035cfd112449ae77','327db572e6384b83059489938a41aceaa05cd0d0c72a207eaa19346ab883ba3b','46c738b8e7d2f76d84111e887ea62684a423fa2c86440a1618fc21f3ef230912');
INSERT INTO "points" VALUES(1,1,'397a7f1a29ff5963180b305eba83faaa817b54423009ac24035cfd112449ae77','327db572e6384b83059489938a41aceaa05cd0d0c72a207eaa19346ab883ba3b','46c738b8e7d2f76d84111e887ea62684a423fa2c86440a1618fc21f3ef230912');
INSERT INTO "points" VALUES(2,0,'0e80657fe306a25845f22687a8847fd81c8a16045872dce6990fa6e50b4d5038','b10dcf490f998723ab0f133de1ccb2b4656656dccef9607206bc950081ee2584','67df7978d63be425ec56fbcfd743b5a2ec07e45cece0982e91eb9d7503bb2baf');
CREATE TABLE records (key TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "records" VALUES('397a7f1a29ff5963180b305eba83faaa817b54423009ac24035cfd112449ae77','{"accuracy":0.6666666666666666,"agreement":null,"data_sha256":"6adb7cbb964716b7386aee3a19247ae119bbd92fc4dd53574f68f21330d044de","epochs":0,"kept":[],"shape":{"classes":3,"dimensions":16,"features":24,"query_bits":1,"test_samples":12,"train_samples":48}}');
INSERT INTO "records" VALUES('327db572e6384b83059489938a41aceaa05cd0d0c72a207eaa19346ab883ba3b','{"outcomes":[{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0}],"predictions_hash":7762219453669124536,"sampling":{"expected_flips":7.079457156169424e-12,"unit":"inference"},"search":null}');
INSERT INTO "records" VALUES('46c738b8e7d2f76d84111e887ea62684a423fa2c86440a1618fc21f3ef230912','{"online_accuracy":null,"peak_throughput_hz":null,"simulation":{"model":null,"phases":[{"bottleneck":"encoder","cycles":279,"ddr_bytes":0,"latency":null,"modules":[{"actions":[{"action":{"bits":32,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"address"},{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"beat"}],"blocked_ps":0,"busy_ps":450000,"module":"interconnect","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":48,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":1152,"name":"buffer"}],"blocked_ps":905000,"busy_ps":240000,"module":"reader","starved_ps":50000},{"actions":[],"blocked_ps":0,"busy_ps":0,"module":"loader","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":0,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":0,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":0,"name":"fifo_read"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"query_register"},{"action":{"bits":2,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"word_register"},{"action":{"bits":2,"extent":0,"operation":4,"razor":false,"supply":0},"count":0,"name":"negate"},{"action":{"bits":3,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"add"},{"action":{"bits":6,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"accumulate"},{"action":{"bits":6,"extent":0,"operation":1,"razor":false,"supply":0},"count":0,"name":"rank"},{"action":{"bits":6,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square_dot"},{"action":{"bits":12,"extent":8,"operation":2,"razor":false,"supply":0},"count":0,"name":"cross_multiply"},{"action":{"bits":2,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square"},{"action":{"bits":5,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"norm_add"},{"action":{"bits":8,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"norm_accumulate"}],"blocked_ps":0,"busy_ps":0,"module":"search","starved_ps":0},{"actions":[],"blocked_ps":0,"busy_ps":0,"module":"guard","starved_ps":0},{"actions":[{"action":{"bits":64,"extent":192,"operation":9,"razor":false,"supply":1},"count":0,"name":"read"},{"action":{"bits":64,"extent":192,"operation":10,"razor":false,"supply":1},"count":0,"name":"write"}],"blocked_ps":0,"busy_ps":0,"module":"memory","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"buffer"}],"blocked_ps":0,"busy_ps":0,"module":"writer","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":48,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":48,"name":"fifo_read"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":1296,"name":"feature_shift"},{"action":{"bits":64,"extent":64,"operation":9,"razor":false,"supply":2},"count":48,"name":"item_read"},{"action":{"bits":8,"extent":0,"operation":4,"razor":false,"supply":0},"count":2016,"name":"negate"},{"action":{"bits":12,"extent":0,"operation":0,"razor":false,"supply":0},"count":2016,"name":"add"},{"action":{"bits":12,"extent":0,"operation":7,"razor":false,"supply":0},"count":2016,"name":"sum_register"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":768,"name":"output_register"}],"blocked_ps":0,"busy_ps":1200000,"module":"encoder","starved_ps":45000},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":0,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":0,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":0,"name":"fifo_read"},{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"add"},{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"sum_register"},{"action":{"bits":64,"extent":128,"operation":9,"razor":false,"supply":2},"count":0,"name":"model_read"},{"action":{"bits":64,"extent":128,"operation":10,"razor":false,"supply":2},"count":0,"name":"model_write"},{"action":{"bits":32,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square"},{"action":{"bits":64,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"square_add"},{"action":{"bits":32,"extent":0,"operation":1,"razor":false,"supply":0},"count":0,"name":"saturate"},{"action":{"bits":32,"extent":2,"operation":2,"razor":false,"supply":0},"count":0,"name":"scale"}],"blocked_ps":0,"busy_ps":0,"module":"trainer","starved_ps":0},{"actions":[],"blocked_ps":0,"busy_ps":20000,"module":"controller","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":13,"name":"access"}],"blocked_ps":0,"busy_ps":130000,"module":"registers","starved_ps":0},{"actions":[{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"beat"}],"blocked_ps":0,"busy_ps":240000,"module":"stream","starved_ps":0}],"phase":0,"samples":48,"time_s":1.395e-06,"window":0},{"bottleneck":"encoder","cycles":325,"ddr_bytes":0,"latency":null,"modules":[{"actions":[{"action":{"bits":32,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"address"},{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"beat"}],"blocked_ps":0,"busy_ps":450000,"module":"interconnect","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":48,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":1344,"name":"buffer"}],"blocked_ps":905000,"busy_ps":240000,"module":"reader","starved_ps":50000},{"actions":[],"blocked_ps":0,"busy_ps":0,"module":"loader","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":0,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":0,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":0,"name":"fifo_read"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"query_register"},{"action":{"bits":2,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"word_register"},{"action":{"bits":2,"extent":0,"operation":4,"razor":false,"supply":0},"count":0,"name":"negate"},{"action":{"bits":3,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"add"},{"action":{"bits":6,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"accumulate"},{"action":{"bits":6,"extent":0,"operation":1,"razor":false,"supply":0},"count":0,"name":"rank"},{"action":{"bits":6,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square_dot"},{"action":{"bits":12,"extent":8,"operation":2,"razor":false,"supply":0},"count":0,"name":"cross_multiply"},{"action":{"bits":2,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square"},{"action":{"bits":5,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"norm_add"},{"action":{"bits":8,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"norm_accumulate"}],"blocked_ps":0,"busy_ps":0,"module":"search","starved_ps":0},{"actions":[],"blocked_ps":0,"busy_ps":15000,"module":"guard","starved_ps":0},{"actions":[{"action":{"bits":64,"extent":192,"operation":9,"razor":false,"supply":1},"count":0,"name":"read"},{"action":{"bits":64,"extent":192,"operation":10,"razor":false,"supply":1},"count":3,"name":"write"}],"blocked_ps":0,"busy_ps":30000,"module":"memory","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"buffer"}],"blocked_ps":0,"busy_ps":0,"module":"writer","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":48,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":48,"name":"fifo_read"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":1296,"name":"feature_shift"},{"action":{"bits":64,"extent":64,"operation":9,"razor":false,"supply":2},"count":48,"name":"item_read"},{"action":{"bits":8,"extent":0,"operation":4,"razor":false,"supply":0},"count":2016,"name":"negate"},{"action":{"bits":12,"extent":0,"operation":0,"razor":false,"supply":0},"count":2016,"name":"add"},{"action":{"bits":12,"extent":0,"operation":7,"razor":false,"supply":0},"count":2016,"name":"sum_register"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":768,"name":"output_register"}],"blocked_ps":0,"busy_ps":1200000,"module":"encoder","starved_ps":45000},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":48,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":48,"name":"fifo_read"},{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":768,"name":"add"},{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":768,"name":"sum_register"},{"action":{"bits":64,"extent":128,"operation":9,"razor":false,"supply":2},"count":432,"name":"model_read"},{"action":{"bits":64,"extent":128,"operation":10,"razor":false,"supply":2},"count":384,"name":"model_write"},{"action":{"bits":32,"extent":0,"operation":3,"razor":false,"supply":0},"count":48,"name":"square"},{"action":{"bits":64,"extent":0,"operation":0,"razor":false,"supply":0},"count":48,"name":"square_add"},{"action":{"bits":32,"extent":0,"operation":1,"razor":false,"supply":0},"count":48,"name":"saturate"},{"action":{"bits":32,"extent":2,"operation":2,"razor":false,"supply":0},"count":48,"name":"scale"}],"blocked_ps":0,"busy_ps":1020000,"module":"trainer","starved_ps":305000},{"actions":[],"blocked_ps":0,"busy_ps":40000,"module":"controller","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":26,"name":"access"}],"blocked_ps":0,"busy_ps":260000,"module":"registers","starved_ps":0},{"actions":[{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":48,"name":"beat"}],"blocked_ps":0,"busy_ps":240000,"module":"stream","starved_ps":0}],"phase":1,"samples":48,"time_s":1.625e-06,"window":0},{"bottleneck":"search","cycles":209,"ddr_bytes":0,"latency":{"mean_s":4.041666666666666e-07,"median_s":4.0500000000000004e-07,"p99_s":5.6e-07,"unloaded_s":1.35e-07},"modules":[{"actions":[{"action":{"bits":32,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"address"},{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"beat"}],"blocked_ps":0,"busy_ps":100000,"module":"interconnect","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":12,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":288,"name":"buffer"}],"blocked_ps":440000,"busy_ps":60000,"module":"reader","starved_ps":50000},{"actions":[],"blocked_ps":0,"busy_ps":0,"module":"loader","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":12,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":12,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":12,"name":"fifo_read"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":192,"name":"query_register"},{"action":{"bits":2,"extent":0,"operation":7,"razor":false,"supply":0},"count":576,"name":"word_register"},{"action":{"bits":2,"extent":0,"operation":4,"razor":false,"supply":0},"count":576,"name":"negate"},{"action":{"bits":3,"extent":0,"operation":0,"razor":false,"supply":0},"count":576,"name":"add"},{"action":{"bits":6,"extent":0,"operation":0,"razor":false,"supply":0},"count":36,"name":"accumulate"},{"action":{"bits":6,"extent":0,"operation":1,"razor":false,"supply":0},"count":36,"name":"rank"},{"action":{"bits":6,"extent":0,"operation":3,"razor":false,"supply":0},"count":36,"name":"square_dot"},{"action":{"bits":12,"extent":8,"operation":2,"razor":false,"supply":0},"count":72,"name":"cross_multiply"},{"action":{"bits":2,"extent":0,"operation":3,"razor":false,"supply":0},"count":576,"name":"square"},{"action":{"bits":5,"extent":0,"operation":0,"razor":false,"supply":0},"count":576,"name":"norm_add"},{"action":{"bits":8,"extent":0,"operation":0,"razor":false,"supply":0},"count":36,"name":"norm_accumulate"}],"blocked_ps":5000,"busy_ps":780000,"module":"search","starved_ps":70000},{"actions":[],"blocked_ps":0,"busy_ps":180000,"module":"guard","starved_ps":0},{"actions":[{"action":{"bits":64,"extent":192,"operation":9,"razor":false,"supply":1},"count":36,"name":"read"},{"action":{"bits":64,"extent":192,"operation":10,"razor":false,"supply":1},"count":0,"name":"write"}],"blocked_ps":0,"busy_ps":240000,"module":"memory","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":1,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":48,"name":"buffer"}],"blocked_ps":40000,"busy_ps":5000,"module":"writer","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":12,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":12,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":12,"name":"fifo_read"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":324,"name":"feature_shift"},{"action":{"bits":64,"extent":64,"operation":9,"razor":false,"supply":2},"count":12,"name":"item_read"},{"action":{"bits":8,"extent":0,"operation":4,"razor":false,"supply":0},"count":504,"name":"negate"},{"action":{"bits":12,"extent":0,"operation":0,"razor":false,"supply":0},"count":504,"name":"add"},{"action":{"bits":12,"extent":0,"operation":7,"razor":false,"supply":0},"count":504,"name":"sum_register"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":192,"name":"output_register"}],"blocked_ps":375000,"busy_ps":300000,"module":"encoder","starved_ps":45000},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":0,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":0,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":0,"name":"fifo_read"},{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"add"},{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":0,"name":"sum_register"},{"action":{"bits":64,"extent":128,"operation":9,"razor":false,"supply":2},"count":0,"name":"model_read"},{"action":{"bits":64,"extent":128,"operation":10,"razor":false,"supply":2},"count":0,"name":"model_write"},{"action":{"bits":32,"extent":0,"operation":3,"razor":false,"supply":0},"count":0,"name":"square"},{"action":{"bits":64,"extent":0,"operation":0,"razor":false,"supply":0},"count":0,"name":"square_add"},{"action":{"bits":32,"extent":0,"operation":1,"razor":false,"supply":0},"count":0,"name":"saturate"},{"action":{"bits":32,"extent":2,"operation":2,"razor":false,"supply":0},"count":0,"name":"scale"}],"blocked_ps":0,"busy_ps":0,"module":"trainer","starved_ps":0},{"actions":[],"blocked_ps":0,"busy_ps":20000,"module":"controller","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":13,"name":"access"}],"blocked_ps":0,"busy_ps":130000,"module":"registers","starved_ps":0},{"actions":[{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"beat"}],"blocked_ps":0,"busy_ps":65000,"module":"stream","starved_ps":0}],"phase":3,"samples":12,"time_s":1.045e-06,"window":0}],"trials":[]},"training_shortfall":""}');
INSERT INTO "records" VALUES('ad0ff4cfc19bd6f46c0d2e1b9f40a3a0f982c2d8dbe55d3cf0c4b2a1dbcb2215','{"outcomes":[{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0}],"predictions_hash":9625687203157089504,"sampling":{"expected_flips":7.079457156169424e-12,"unit":"inference"},"search":null}');
INSERT INTO "records" VALUES('0e80657fe306a25845f22687a8847fd81c8a16045872dce6990fa6e50b4d5038','{"accuracy":0.6666666666666666,"agreement":1.0,"data_sha256":"6a897580c94099620275e453c5bb432c2a32ea9b60e06d56f300c2cbb0bc92fd","epochs":0,"kept":[],"shape":{"classes":3,"dimensions":16,"features":0,"query_bits":1,"test_samples":12,"train_samples":0}}');
INSERT INTO "records" VALUES('b10dcf490f998723ab0f133de1ccb2b4656656dccef9607206bc950081ee2584','{"outcomes":[{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0}],"predictions_hash":5364512958808810615,"sampling":{"expected_flips":2.8317828624677695e-11,"unit":"inference"},"search":null}');
INSERT INTO "records" VALUES('67df7978d63be425ec56fbcfd743b5a2ec07e45cece0982e91eb9d7503bb2baf','{"online_accuracy":null,"peak_throughput_hz":null,"simulation":{"model":null,"phases":[{"bottleneck":"search","cycles":204,"ddr_bytes":0,"latency":{"mean_s":3.2291666666666666e-07,"median_s":3.8e-07,"p99_s":3.9e-07,"unloaded_s":1.1e-07},"modules":[{"actions":[{"action":{"bits":32,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"address"},{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"beat"}],"blocked_ps":0,"busy_ps":105000,"module":"interconnect","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":12,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":24,"name":"buffer"}],"blocked_ps":585000,"busy_ps":60000,"module":"reader","starved_ps":50000},{"actions":[],"blocked_ps":0,"busy_ps":0,"module":"loader","starved_ps":0},{"actions":[{"action":{"bits":256,"extent":0,"operation":8,"razor":false,"supply":0},"count":12,"name":"stream_beat"},{"action":{"bits":256,"extent":512,"operation":10,"razor":false,"supply":2},"count":12,"name":"fifo_write"},{"action":{"bits":256,"extent":512,"operation":9,"razor":false,"supply":2},"count":12,"name":"fifo_read"},{"action":{"bits":1,"extent":0,"operation":7,"razor":false,"supply":0},"count":192,"name":"query_register"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":576,"name":"word_register"},{"action":{"bits":8,"extent":0,"operation":4,"razor":false,"supply":0},"count":576,"name":"negate"},{"action":{"bits":9,"extent":0,"operation":0,"razor":false,"supply":0},"count":576,"name":"add"},{"action":{"bits":12,"extent":0,"operation":0,"razor":false,"supply":0},"count":36,"name":"accumulate"},{"action":{"bits":12,"extent":0,"operation":1,"razor":false,"supply":0},"count":36,"name":"rank"},{"action":{"bits":12,"extent":0,"operation":3,"razor":false,"supply":0},"count":36,"name":"square_dot"},{"action":{"bits":24,"extent":20,"operation":2,"razor":false,"supply":0},"count":72,"name":"cross_multiply"},{"action":{"bits":8,"extent":0,"operation":3,"razor":false,"supply":0},"count":576,"name":"square"},{"action":{"bits":17,"extent":0,"operation":0,"razor":false,"supply":0},"count":576,"name":"norm_add"},{"action":{"bits":20,"extent":0,"operation":0,"razor":false,"supply":0},"count":36,"name":"norm_accumulate"}],"blocked_ps":5000,"busy_ps":780000,"module":"search","starved_ps":45000},{"actions":[],"blocked_ps":0,"busy_ps":180000,"module":"guard","starved_ps":0},{"actions":[{"action":{"bits":64,"extent":192,"operation":9,"razor":false,"supply":1},"count":72,"name":"read"},{"action":{"bits":64,"extent":192,"operation":10,"razor":false,"supply":1},"count":0,"name":"write"}],"blocked_ps":0,"busy_ps":240000,"module":"memory","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":0,"razor":false,"supply":0},"count":1,"name":"address"},{"action":{"bits":8,"extent":0,"operation":7,"razor":false,"supply":0},"count":48,"name":"buffer"}],"blocked_ps":40000,"busy_ps":5000,"module":"writer","starved_ps":0},{"actions":[],"blocked_ps":0,"busy_ps":20000,"module":"controller","starved_ps":0},{"actions":[{"action":{"bits":32,"extent":0,"operation":7,"razor":false,"supply":0},"count":13,"name":"access"}],"blocked_ps":0,"busy_ps":130000,"module":"registers","starved_ps":0},{"actions":[{"action":{"bits":512,"extent":0,"operation":8,"razor":false,"supply":0},"count":13,"name":"beat"}],"blocked_ps":0,"busy_ps":65000,"module":"stream","starved_ps":0}],"phase":3,"samples":12,"time_s":1.02e-06,"window":0}],"trials":[]},"training_shortfall":""}');
INSERT INTO "records" VALUES('c9eae20421f440877fdc64a08908c7af161b1df03c247754979bf0ea7f0872ea','{"outcomes":[{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0},{"broken":0,"changed":0,"clean_correct":8,"flips":{"corrected":0,"detected":0,"masked":0,"silent":0},"inferences":12,"mended":0}],"predictions_hash":14304834241905302960,"sampling":{"expected_flips":2.8317828624677695e-11,"unit":"inference"},"search":null}');
CREATE TABLE shards (study INTEGER, shard INTEGER, shards INTEGER, finished INTEGER, PRIMARY KEY (study, shard, shards));
INSERT INTO "shards" VALUES(1,0,1,1);
INSERT INTO "shards" VALUES(2,0,1,1);
CREATE TABLE studies (number INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, yaml TEXT NOT NULL, points INTEGER NOT NULL, recency INTEGER NOT NULL);
INSERT INTO "studies" VALUES(1,'e2b98c1e22f7601dfa47eef77e0355bb11c1e9e4f60b515abceb1f7b20e2532d','name: lax
seed: 1
dataset:
  train: /fixtures/samples.csv
  train_limit: all
  test_limit: all
model:
  encoder: locality
  dimensions: 16
  window: 12
  bits: 2
  quantizer: scale
  epochs: 0
  prune:
    fraction: 0
memory:
  voltage: nominal
  ber: curve
  faults: [transient]
  transient_scale: 1
  one_to_zero_share: 0.5
  clustering: 0
  bit_positions: all
  protection: none
  safe_bits: 0
  norms: read
platform:
  preset: fdx22
  input: stream
workload:
  rate_hz: max
  online_refresh: never
engine: fast
trials: 10
first_trial: 0
goal:
  max_loss: 1
  min_accuracy: none
  min_yield: 0.9
  max_latency_s: none
  minimize: on-chip-energy
sweep:
  platform.logic_voltage: [0.05, 0.8]
recorded:
  format: 1
  hdsim_version: 0.1.0
  data_sha256: [6adb7cbb964716b7386aee3a19247ae119bbd92fc4dd53574f68f21330d044de]
presets:
  platforms:
    fdx22:
      technology: fdx22
      curve: fdx22
      clock_mhz: {value: 200, assumed: leaves slack over the 2.5 ns of a 1 MiB SRAM in CACTI 7, range: [50, 400]}
      logic_voltage: nominal
      input: ddr
      encoder:
        lanes: auto
        adder_lanes: {value: 128, assumed: about as fast as the one-bit search, range: [16, 512]}
        bit_lanes: {value: 2048, assumed: as wide as the associative memory, range: [256, 8192]}
        gather_ports: {value: 16, assumed: each port is a copy of the sample, range: [2, 64]}
        pipeline_cycles: {value: 4, assumed: "read, negate, add, sign", range: [2, 12]}
      memory:
        banks: {value: 32, assumed: 32 KiB a bank for a 1 MiB model, range: [4, 128]}
        ports: {value: 1, source: "Zhang et al., DATE 2022: Razor on a single-port SRAM"}
        port_bits: {value: 64, assumed: a common SRAM macro, range: [32, 512]}
        packing: dense
        latency_cycles: {value: 1, assumed: a synchronous read, range: [1, 3]}
        fault_bank:
          rows: {value: 4096, assumed: a 32 KiB macro}
          row_bits: {value: 64, assumed: a 32 KiB macro}
      guard:
        latency_cycles: {value: 1, assumed: one register after the banks, range: [0, 2]}
        code_cycles: {value: 1, assumed: syndrome and correction, range: [0, 3]}
      search:
        lanes: auto
        hamming_lanes: auto
        cosine_lanes: auto
        query_bits: auto
        pipeline_cycles: {value: 8, assumed: adder tree and ranking, range: [4, 24]}
      trainer:
        lanes: {value: 32, assumed: "a 1,024-bit port on the integer model", range: [8, 256]}
        word_bits: full
        pipeline_cycles: {value: 3, assumed: "read, add, write", range: [2, 8]}
      stream:
        width_bits: {value: 256, assumed: half the memory bus, range: [64, 1024]}
        fifo_depth: {value: 2, assumed: double buffering, range: [1, 8]}
      controller:
        access_cycles: {value: 2, assumed: "setup and access, as on APB", range: [1, 8]}
        start_cycles: {value: 4, assumed: decoding a command, range: [1, 16]}
      dma:
        burst_bytes: {value: 512, assumed: eight beats of the bus, range: [64, 4096]}
        outstanding: {value: 4, assumed: covers the latency of DDR3, range: [1, 16]}
      bus:
        width_bits: {value: 512, assumed: matches DDR3-1600 at 200 MHz, range: [64, 512]}
        latency_cycles: {value: 2, assumed: arbitration and one register, range: [1, 8]}
  technologies:
    fdx22:
      fabric: asic
      nominal_v: {value: 0.8, source: "Zhang et al., DATE 2022"}
      prices:
        add_pj: {value: 0.00074, source: "Horowitz: 0.1 pJ for 32 bits", range: [0.0006, 0.0022]}
        compare_pj: {value: 0.0003, source: "Aladdin: 0.029 pJ for 32 bits"}
        multiply_pj: {value: 0.00072, source: "Horowitz: 3.1 pJ for 32 x 32 bits", range: [0.0007, 0.0041]}
        gate_pj: {value: 0.00019, assumed: "Aladdin''s bitwise unit, 0.018 pJ, is 32 bits wide", range: [0.0001, 0.0006]}
        popcount_pj: {value: 0.00074, assumed: one full adder a bit, range: [0.0004, 0.0022]}
        select_pj: {value: 0.00019, assumed: as a gate, range: [0.0001, 0.0006]}
        flip_flop_pj: {value: 0.003, assumed: "Aladdin''s register, 0.009 pJ, is one bit wide", range: [0.001, 0.006]}
        wire_pj_per_bit: {value: 0.02, assumed: "0.6 mm at 0.2 pF/mm, rising one cycle in four", range: [0.005, 0.1]}
        razor_factor: {value: 1.128, source: "Zhang et al., DATE 2022, citing Minerva"}
        sram_read:
          reference_pj: {value: 3.79, source: CACTI}
          size_exponent: {value: 0.54, source: "CACTI: 1.17 pJ at 4 KiB, 23.5 pJ at 1 MiB"}
          width_exponent: {value: 0.62, source: "CACTI: 512 against 64 bits, at 32 KiB and 1 MiB", range: [0.48, 0.77]}
        sram_write:
          reference_pj: {value: 3.1, source: CACTI}
          size_exponent: {value: 0.48, source: "CACTI: 1.25 pJ at 4 KiB, 17.5 pJ at 1 MiB"}
          width_exponent: {value: 0.95, source: "CACTI: 512 against 64 bits, at 32 KiB and 1 MiB", range: [0.93, 0.98]}
        logic_leakage_w_per_mm2: {value: 0.013, assumed: the density of Aladdin''s 40 nm adder, range: [0.001, 0.04]}
        sram_leakage_w_per_mm2: {value: 0.0008, assumed: the geometric mean of CACTI''s low-power and fast cells, range: [1e-05, 0.06]}
      area:
        add_um2: {value: 1.79, source: "Aladdin: 179 um2 for 32 bits"}
        compare_um2: {value: 0.7, source: "Aladdin: 70 um2 for 32 bits"}
        multiply_um2: {value: 1.44, source: "Aladdin: 4,600 um2 for 32 x 32 bits"}
        gate_um2: {value: 0.5, assumed: "Aladdin''s bitwise unit, 50.4 um2, is 32 bits wide", range: [0.2, 0.8]}
        popcount_um2: {value: 1.79, assumed: one full adder a bit, range: [1, 2.5]}
        select_um2: {value: 0.5, assumed: as a gate, range: [0.2, 0.8]}
        flip_flop_um2: {value: 1.9, assumed: "Aladdin''s register, 5.98 um2, is one bit wide", range: [1, 2.5]}
        sram_um2_per_bit: {value: 0.16, assumed: a cell of 0.11 um2 filling 70% of the macro, range: [0.12, 0.25]}
        razor_factor: {value: 1.003, source: "Zhang et al., DATE 2022, citing Minerva"}
      ddr:
        clock_mhz: {value: 800, source: MIG}
        bus_bits: {value: 64, source: MIG}
        banks: {value: 8, source: DRAMPower}
        rows: {value: 16384, source: DRAMPower}
        row_bytes: {value: 8192, source: "DRAMPower: 1,024 columns in each of eight chips"}
        scheduler: fr-fcfs
        queue_depth: {value: 32, assumed: "as in Ramulator, the reference for this model", range: [4, 64]}
        controller_cycles: {value: 1, assumed: as in Ramulator; a real PHY adds tens, range: [1, 60]}
        timing:
          cl: {value: 11, source: MIG}
          cwl: {value: 8, source: MIG}
          rcd: {value: 11, source: MIG}
          rp: {value: 11, source: MIG}
          ras: {value: 28, source: MIG}
          rtp: {value: 6, source: MIG}
          wr: {value: 12, source: DRAMPower}
          wtr: {value: 6, source: MIG}
          ccd: {value: 4, source: DRAMPower}
          rrd: {value: 5, source: MIG}
          faw: {value: 24, source: MIG}
          rfc: {value: 88, source: MIG}
          refi: {value: 6240, source: MIG}
        power:
          supply_v: {value: 1.5, source: DRAMPower}
          chip_bits: {value: 8, source: DRAMPower}
          idd0_ma: {value: 70, source: DRAMPower, range: [61.99, 70]}
          idd2n_ma: {value: 45, source: DRAMPower, range: [36.68, 45]}
          idd3n_ma: {value: 45, source: DRAMPower, range: [36.78, 45]}
          idd4r_ma: {value: 140, source: DRAMPower, range: [119.16, 140]}
          idd4w_ma: {value: 145, source: DRAMPower, range: [120.28, 145]}
          idd5_ma: {value: 170, source: DRAMPower, range: [152.13, 170]}
          read_io_mw_per_bit: {value: 5.175, source: "DRAMPower: 4.6 mW on each of 72 pins, over 64 bits"}
          write_io_mw_per_bit: {value: 26.5, source: "DRAMPower: 21.2 mW on each of 80 pins, over 64 bits"}
          interface_w: {value: 0.15, assumed: a hard controller and 64-bit PHY, range: [0.05, 0.5]}
  curves:
    fdx22:
      error_rate:
        scale: {value: 200000000, source: "Zhang et al., DATE 2022, fitted to the chip of Di Mauro et al."}
        slope_per_v: {value: 61.69, source: "Zhang et al., DATE 2022, the same fit"}
        valid_from_v: {value: 0.35, source: "Zhang et al., DATE 2022: the lowest voltage at which they use the fit"}
        valid_to_v: {value: 0.8, source: "Zhang et al., DATE 2022: the nominal voltage"}
',2,1);
INSERT INTO "studies" VALUES(2,'9ed50ad3af8d52eaeed79da047cce41252b68abb1123fe1dc66debbfbd8efb3c','name: import
seed: 1
model:
  bits: 8
  quantizer: scale
  import: /fixtures/format-1.npz
memory:
  voltage: nominal
  ber: curve
  faults: [transient]
  transient_scale: 1
  one_to_zero_share: 0.5
  clustering: 0
  bit_positions: all
  protection: none
  safe_bits: 0
  norms: read
platform:
  preset: fdx22
  input: stream
workload:
  rate_hz: max
engine: fast
trials: 1
first_trial: 0
goal:
  max_loss: none
  min_accuracy: none
  min_yield: none
  max_latency_s: none
  minimize: on-chip-energy
recorded:
  format: 1
  hdsim_version: 0.1.0
  data_sha256: [6a897580c94099620275e453c5bb432c2a32ea9b60e06d56f300c2cbb0bc92fd]
presets:
  platforms:
    fdx22:
      technology: fdx22
      curve: fdx22
      clock_mhz: {value: 200, assumed: leaves slack over the 2.5 ns of a 1 MiB SRAM in CACTI 7, range: [50, 400]}
      logic_voltage: nominal
      input: ddr
      encoder:
        lanes: auto
        adder_lanes: {value: 128, assumed: about as fast as the one-bit search, range: [16, 512]}
        bit_lanes: {value: 2048, assumed: as wide as the associative memory, range: [256, 8192]}
        gather_ports: {value: 16, assumed: each port is a copy of the sample, range: [2, 64]}
        pipeline_cycles: {value: 4, assumed: "read, negate, add, sign", range: [2, 12]}
      memory:
        banks: {value: 32, assumed: 32 KiB a bank for a 1 MiB model, range: [4, 128]}
        ports: {value: 1, source: "Zhang et al., DATE 2022: Razor on a single-port SRAM"}
        port_bits: {value: 64, assumed: a common SRAM macro, range: [32, 512]}
        packing: dense
        latency_cycles: {value: 1, assumed: a synchronous read, range: [1, 3]}
        fault_bank:
          rows: {value: 4096, assumed: a 32 KiB macro}
          row_bits: {value: 64, assumed: a 32 KiB macro}
      guard:
        latency_cycles: {value: 1, assumed: one register after the banks, range: [0, 2]}
        code_cycles: {value: 1, assumed: syndrome and correction, range: [0, 3]}
      search:
        lanes: auto
        hamming_lanes: auto
        cosine_lanes: auto
        query_bits: auto
        pipeline_cycles: {value: 8, assumed: adder tree and ranking, range: [4, 24]}
      trainer:
        lanes: {value: 32, assumed: "a 1,024-bit port on the integer model", range: [8, 256]}
        word_bits: full
        pipeline_cycles: {value: 3, assumed: "read, add, write", range: [2, 8]}
      stream:
        width_bits: {value: 256, assumed: half the memory bus, range: [64, 1024]}
        fifo_depth: {value: 2, assumed: double buffering, range: [1, 8]}
      controller:
        access_cycles: {value: 2, assumed: "setup and access, as on APB", range: [1, 8]}
        start_cycles: {value: 4, assumed: decoding a command, range: [1, 16]}
      dma:
        burst_bytes: {value: 512, assumed: eight beats of the bus, range: [64, 4096]}
        outstanding: {value: 4, assumed: covers the latency of DDR3, range: [1, 16]}
      bus:
        width_bits: {value: 512, assumed: matches DDR3-1600 at 200 MHz, range: [64, 512]}
        latency_cycles: {value: 2, assumed: arbitration and one register, range: [1, 8]}
  technologies:
    fdx22:
      fabric: asic
      nominal_v: {value: 0.8, source: "Zhang et al., DATE 2022"}
      prices:
        add_pj: {value: 0.00074, source: "Horowitz: 0.1 pJ for 32 bits", range: [0.0006, 0.0022]}
        compare_pj: {value: 0.0003, source: "Aladdin: 0.029 pJ for 32 bits"}
        multiply_pj: {value: 0.00072, source: "Horowitz: 3.1 pJ for 32 x 32 bits", range: [0.0007, 0.0041]}
        gate_pj: {value: 0.00019, assumed: "Aladdin''s bitwise unit, 0.018 pJ, is 32 bits wide", range: [0.0001, 0.0006]}
        popcount_pj: {value: 0.00074, assumed: one full adder a bit, range: [0.0004, 0.0022]}
        select_pj: {value: 0.00019, assumed: as a gate, range: [0.0001, 0.0006]}
        flip_flop_pj: {value: 0.003, assumed: "Aladdin''s register, 0.009 pJ, is one bit wide", range: [0.001, 0.006]}
        wire_pj_per_bit: {value: 0.02, assumed: "0.6 mm at 0.2 pF/mm, rising one cycle in four", range: [0.005, 0.1]}
        razor_factor: {value: 1.128, source: "Zhang et al., DATE 2022, citing Minerva"}
        sram_read:
          reference_pj: {value: 3.79, source: CACTI}
          size_exponent: {value: 0.54, source: "CACTI: 1.17 pJ at 4 KiB, 23.5 pJ at 1 MiB"}
          width_exponent: {value: 0.62, source: "CACTI: 512 against 64 bits, at 32 KiB and 1 MiB", range: [0.48, 0.77]}
        sram_write:
          reference_pj: {value: 3.1, source: CACTI}
          size_exponent: {value: 0.48, source: "CACTI: 1.25 pJ at 4 KiB, 17.5 pJ at 1 MiB"}
          width_exponent: {value: 0.95, source: "CACTI: 512 against 64 bits, at 32 KiB and 1 MiB", range: [0.93, 0.98]}
        logic_leakage_w_per_mm2: {value: 0.013, assumed: the density of Aladdin''s 40 nm adder, range: [0.001, 0.04]}
        sram_leakage_w_per_mm2: {value: 0.0008, assumed: the geometric mean of CACTI''s low-power and fast cells, range: [1e-05, 0.06]}
      area:
        add_um2: {value: 1.79, source: "Aladdin: 179 um2 for 32 bits"}
        compare_um2: {value: 0.7, source: "Aladdin: 70 um2 for 32 bits"}
        multiply_um2: {value: 1.44, source: "Aladdin: 4,600 um2 for 32 x 32 bits"}
        gate_um2: {value: 0.5, assumed: "Aladdin''s bitwise unit, 50.4 um2, is 32 bits wide", range: [0.2, 0.8]}
        popcount_um2: {value: 1.79, assumed: one full adder a bit, range: [1, 2.5]}
        select_um2: {value: 0.5, assumed: as a gate, range: [0.2, 0.8]}
        flip_flop_um2: {value: 1.9, assumed: "Aladdin''s register, 5.98 um2, is one bit wide", range: [1, 2.5]}
        sram_um2_per_bit: {value: 0.16, assumed: a cell of 0.11 um2 filling 70% of the macro, range: [0.12, 0.25]}
        razor_factor: {value: 1.003, source: "Zhang et al., DATE 2022, citing Minerva"}
      ddr:
        clock_mhz: {value: 800, source: MIG}
        bus_bits: {value: 64, source: MIG}
        banks: {value: 8, source: DRAMPower}
        rows: {value: 16384, source: DRAMPower}
        row_bytes: {value: 8192, source: "DRAMPower: 1,024 columns in each of eight chips"}
        scheduler: fr-fcfs
        queue_depth: {value: 32, assumed: "as in Ramulator, the reference for this model", range: [4, 64]}
        controller_cycles: {value: 1, assumed: as in Ramulator; a real PHY adds tens, range: [1, 60]}
        timing:
          cl: {value: 11, source: MIG}
          cwl: {value: 8, source: MIG}
          rcd: {value: 11, source: MIG}
          rp: {value: 11, source: MIG}
          ras: {value: 28, source: MIG}
          rtp: {value: 6, source: MIG}
          wr: {value: 12, source: DRAMPower}
          wtr: {value: 6, source: MIG}
          ccd: {value: 4, source: DRAMPower}
          rrd: {value: 5, source: MIG}
          faw: {value: 24, source: MIG}
          rfc: {value: 88, source: MIG}
          refi: {value: 6240, source: MIG}
        power:
          supply_v: {value: 1.5, source: DRAMPower}
          chip_bits: {value: 8, source: DRAMPower}
          idd0_ma: {value: 70, source: DRAMPower, range: [61.99, 70]}
          idd2n_ma: {value: 45, source: DRAMPower, range: [36.68, 45]}
          idd3n_ma: {value: 45, source: DRAMPower, range: [36.78, 45]}
          idd4r_ma: {value: 140, source: DRAMPower, range: [119.16, 140]}
          idd4w_ma: {value: 145, source: DRAMPower, range: [120.28, 145]}
          idd5_ma: {value: 170, source: DRAMPower, range: [152.13, 170]}
          read_io_mw_per_bit: {value: 5.175, source: "DRAMPower: 4.6 mW on each of 72 pins, over 64 bits"}
          write_io_mw_per_bit: {value: 26.5, source: "DRAMPower: 21.2 mW on each of 80 pins, over 64 bits"}
          interface_w: {value: 0.15, assumed: a hard controller and 64-bit PHY, range: [0.05, 0.5]}
  curves:
    fdx22:
      error_rate:
        scale: {value: 200000000, source: "Zhang et al., DATE 2022, fitted to the chip of Di Mauro et al."}
        slope_per_v: {value: 61.69, source: "Zhang et al., DATE 2022, the same fit"}
        valid_from_v: {value: 0.35, source: "Zhang et al., DATE 2022: the lowest voltage at which they use the fit"}
        valid_to_v: {value: 0.8, source: "Zhang et al., DATE 2022: the nominal voltage"}
',1,2);
COMMIT;
