BEGIN TRANSACTION;
CREATE TABLE actions (
	id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	edition_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	description VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	undone_by INTEGER, 
	CONSTRAINT pk_actions PRIMARY KEY (id), 
	CONSTRAINT fk_actions_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_actions_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_actions_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "actions" VALUES(1,1,1,1,2,'edit','Changed ''Port Ellen'' from Place to Company','','2027-01-02 13:20:45.696790',NULL);
INSERT INTO "actions" VALUES(2,1,1,2,2,'edit','Resized ''Port Ellen'' to ''Port''','','2027-01-02 13:20:45.824530',NULL);
INSERT INTO "actions" VALUES(3,1,1,3,2,'edit','Resized ''Port Ellen'' to ''Ellen''','','2027-01-02 13:20:45.935247',NULL);
INSERT INTO "actions" VALUES(4,1,1,4,2,'edit','Changed ''Ellen'' from Company to Place','','2027-01-02 13:20:46.000077',NULL);
INSERT INTO "actions" VALUES(5,2,2,1,2,'edit','Resized ''Port Ellen'' to ''Ellen''','','2027-01-02 13:20:46.634113',NULL);
INSERT INTO "actions" VALUES(6,2,2,2,2,'edit','Changed ''sailed'' from VBD to VBN','','2027-01-02 13:20:46.688558',NULL);
INSERT INTO "actions" VALUES(7,2,2,3,2,'edit','Changed ''Zoë'' from PER to ORG','','2027-01-02 13:20:46.729007',8);
INSERT INTO "actions" VALUES(8,2,2,4,2,'undo','Undid: Changed ''Zoë'' from PER to ORG','','2027-01-02 13:20:46.775275',NULL);
INSERT INTO "actions" VALUES(9,2,2,5,2,'edit','Changed 3 × ''Ellen'', ''Oban'', ''Mull'' from LOC to GPE','','2027-01-02 13:20:46.838402',NULL);
INSERT INTO "actions" VALUES(10,2,2,6,2,'edit','Changed ''Oban'' from GPE to ORG','','2027-01-02 13:20:46.901370',NULL);
INSERT INTO "actions" VALUES(11,3,3,1,2,'edit','Changed ''n''t'' from PART to ADV','','2027-01-02 13:20:47.493880',NULL);
INSERT INTO "actions" VALUES(12,3,3,2,2,'edit','Reattached ''.''','','2027-01-02 13:20:47.563435',NULL);
INSERT INTO "actions" VALUES(13,3,3,3,2,'edit','Changed ''Zoë'' from Sing to Plur','','2027-01-02 13:20:47.627402',NULL);
INSERT INTO "actions" VALUES(14,3,3,4,2,'edit','Changed ''Zoë'' from NIL to 3','','2027-01-02 13:20:47.689188',NULL);
INSERT INTO "actions" VALUES(15,3,3,5,2,'edit','Reattached ''did'', ''sail''','','2027-01-02 13:20:47.748731',NULL);
INSERT INTO "actions" VALUES(16,3,3,6,2,'edit','Changed ''Gulls'' from NNS to NNPS','','2027-01-02 13:20:47.809687',NULL);
INSERT INTO "actions" VALUES(17,4,4,1,2,'edit','Changed ''boat'' from n.ARTIFACT to n.POSSESSION','','2027-01-02 13:20:49.725546',NULL);
INSERT INTO "actions" VALUES(18,4,4,2,2,'edit','Resized ''fish market'' to ''the fish market''','','2027-01-02 13:20:49.925517',NULL);
INSERT INTO "actions" VALUES(19,4,4,3,2,'edit','Changed ''the market'' from NIL to strong','','2027-01-02 13:20:50.030271',NULL);
INSERT INTO "actions" VALUES(20,5,5,1,2,'edit','Resized ''warmly thank'' to ''warmly thank you''','','2027-01-02 13:20:50.761229',NULL);
INSERT INTO "actions" VALUES(21,5,5,2,2,'edit','Changed ''at the'' from NIL to strong','','2027-01-02 13:20:50.850665',NULL);
INSERT INTO "actions" VALUES(22,2,2,6,2,'verdict','Marked ''ferry'' as ambiguity','','2027-01-02 13:20:51.263858',NULL);
INSERT INTO "actions" VALUES(23,2,2,6,3,'verdict','Marked ''oban'' as hard case, with a note','','2027-01-02 13:20:51.498268',NULL);
INSERT INTO "actions" VALUES(24,2,2,6,3,'decision','Flagged GPE on ''Mull'', suggesting LOC','','2027-01-02 13:20:51.520675',NULL);
INSERT INTO "actions" VALUES(25,3,3,6,3,'decision','Flagged ADV on ''too''','','2027-01-02 13:20:51.536390',NULL);
INSERT INTO "actions" VALUES(26,3,3,6,3,'decision','Kept ''crabs'' as NOUN','','2027-01-02 13:20:51.552613',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE annotator_files (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	annotator VARCHAR NOT NULL, 
	path VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	dialect JSON NOT NULL, 
	encoding VARCHAR NOT NULL, 
	blocks JSON NOT NULL, 
	CONSTRAINT pk_annotator_files PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_annotator_files_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
CREATE TABLE block_changes (
	action_id INTEGER NOT NULL, 
	block INTEGER NOT NULL, 
	"before" VARCHAR NOT NULL, 
	"after" VARCHAR NOT NULL, 
	CONSTRAINT pk_block_changes PRIMARY KEY (action_id, block), 
	CONSTRAINT fk_block_changes_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "block_changes" VALUES(1,0,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Place 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
','T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
');
INSERT INTO "block_changes" VALUES(2,0,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T3	Place 22 32	Port Ellen
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
','T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
T10	Place 22 26	Port
');
INSERT INTO "block_changes" VALUES(3,0,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T8	Company 85 95	Port Ellen
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
#1	AnnotatorNotes T8	the town?
T10	Place 22 26	Port
','T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
T10	Place 22 26	Port
T11	Company 90 95	Ellen
');
INSERT INTO "block_changes" VALUES(4,0,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
T10	Place 22 26	Port
T11	Company 90 95	Ellen
','T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
T10	Place 22 26	Port
T11	Place 90 95	Ellen
');
INSERT INTO "block_changes" VALUES(5,0,'Zoë	NNP	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	B-LOC
Ellen	NNP	I-LOC

','Zoë	NNP	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

');
INSERT INTO "block_changes" VALUES(6,0,'Zoë	NNP	B-PER
sailed	VBD	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

','Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

');
INSERT INTO "block_changes" VALUES(7,0,'Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

','Zoë	NNP	B-ORG
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

');
INSERT INTO "block_changes" VALUES(8,0,'Zoë	NNP	B-ORG
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

','Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

');
INSERT INTO "block_changes" VALUES(9,0,'Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-LOC

','Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-GPE

');
INSERT INTO "block_changes" VALUES(9,1,'#harbour	NN	O
Oban	NNP	B-LOC
Mull	NNP	B-LOC
ferry	NN	O

','#harbour	NN	O
Oban	NNP	B-GPE
Mull	NNP	B-GPE
ferry	NN	O

');
INSERT INTO "block_changes" VALUES(10,1,'#harbour	NN	O
Oban	NNP	B-GPE
Mull	NNP	B-GPE
ferry	NN	O

','#harbour	NN	O
Oban	NNP	B-ORG
Mull	NNP	B-GPE
ferry	NN	O

');
INSERT INTO "block_changes" VALUES(11,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	PART	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

');
INSERT INTO "block_changes" VALUES(12,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	4	punct	4:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

');
INSERT INTO "block_changes" VALUES(13,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Sing	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

');
INSERT INTO "block_changes" VALUES(14,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur|Person=3	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

');
INSERT INTO "block_changes" VALUES(15,0,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur|Person=3	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	4	aux	4:aux	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	0	root	0:root	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

','# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur|Person=3	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	0	root	0:root	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	2	xcomp	2:xcomp	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

');
INSERT INTO "block_changes" VALUES(16,1,'# sent_id = h2
# text = Gulls wait and crabs too
1	Gulls	gull	NOUN	NNS	Number=Plur	2	nsubj	2:nsubj	Gloss=Möwen
2	wait	wait	VERB	VBP	Mood=Ind|Tense=Pres	0	root	0:root	_
3	and	and	CCONJ	CC	_	4	cc	5.1:cc	_
4	crabs	crab	NOUN	NNS	Number=Plur	2	conj	2:conj:and|5.1:nsubj	_
5	too	too	ADV	RB	_	4	orphan	5.1:advmod	_
5.1	wait	wait	VERB	VBP	_	_	_	2:conj:and	CopyOf=2

','# sent_id = h2
# text = Gulls wait and crabs too
1	Gulls	gull	NOUN	NNPS	Number=Plur	2	nsubj	2:nsubj	Gloss=Möwen
2	wait	wait	VERB	VBP	Mood=Ind|Tense=Pres	0	root	0:root	_
3	and	and	CCONJ	CC	_	4	cc	5.1:cc	_
4	crabs	crab	NOUN	NNS	Number=Plur	2	conj	2:conj:and|5.1:nsubj	_
5	too	too	ADV	RB	_	4	orphan	5.1:advmod	_
5.1	wait	wait	VERB	VBP	_	_	_	2:conj:and	CopyOf=2

');
INSERT INTO "block_changes" VALUES(17,0,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.ARTIFACT	_	_	_	_	o-N-n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

','# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.POSSESSION	_	_	_	_	o-N-n.POSSESSION
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

');
INSERT INTO "block_changes" VALUES(18,0,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.POSSESSION	_	_	_	_	o-N-n.POSSESSION
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	_	DET	the	_	_	_	_	_	O-DET
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:1	N	fish market	n.LOCATION	_	_	_	_	B-N-n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	_	2:2	_	_	_	_	_	_	_	I_

','# sent_id = s1
# mwe = Zoë tied_ her boat _up at the_fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.POSSESSION	_	_	_	_	o-N-n.POSSESSION
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	2:1	DET	the fish market	n.LOCATION	_	_	_	_	B-DET-n.LOCATION
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:2	_	_	_	_	_	_	_	I_
9	market	market	NOUN	NN	_	2	obl	_	_	2:3	_	_	_	_	_	_	_	I_

');
INSERT INTO "block_changes" VALUES(19,1,'# sent_id = s2
# mwe = We warmly~thank the market
1	We	we	PRON	PRP	_	3	nsubj	_	_	_	PRON	we	_	_	_	_	_	O-PRON
2	warmly	warmly	ADV	RB	_	3	advmod	_	_	_	ADV	warmly	_	_	1:1	_	warmly thank	B-ADV
3	thank	thank	VERB	VBP	_	0	root	_	_	_	V	thank	v.communication	_	1:2	_	_	I~-V-v.communication
4	the	the	DET	DT	_	5	det	_	_	_	DET	the	_	_	_	_	_	O-DET
5	market	market	NOUN	NN	_	3	obj	_	_	_	N	market	n.GROUP	_	_	_	_	O-N-n.GROUP

','# sent_id = s2
# mwe = We warmly~thank the_market
1	We	we	PRON	PRP	_	3	nsubj	_	_	_	PRON	we	_	_	_	_	_	O-PRON
2	warmly	warmly	ADV	RB	_	3	advmod	_	_	_	ADV	warmly	_	_	1:1	_	warmly thank	B-ADV
3	thank	thank	VERB	VBP	_	0	root	_	_	_	V	thank	v.communication	_	1:2	_	_	I~-V-v.communication
4	the	the	DET	DT	_	5	det	_	_	2:1	DET	the market	n.GROUP	_	_	_	_	B-DET-n.GROUP
5	market	market	NOUN	NN	_	3	obj	_	_	2:2	_	_	_	_	_	_	_	I_

');
INSERT INTO "block_changes" VALUES(20,1,'# sent_id = s2
# mwe = We warmly~thank you
1	We	we	PRON	PRP	_	3	nsubj	_	_
2	warmly	warmly	ADV	RB	_	3	advmod	_	MWELemma[weak]=warmly thank|MWELen[weak]=2
3	thank	thank	VERB	VBP	_	0	root	_	Supersense=v.communication
4	you	you	PRON	PRP	_	3	obj	_	_

','# sent_id = s2
# mwe = We warmly~thank~you
1	We	we	PRON	PRP	_	3	nsubj	_	_
2	warmly	warmly	ADV	RB	_	3	advmod	_	MWELemma[weak]=warmly thank you|MWELen[weak]=3
3	thank	thank	VERB	VBP	_	0	root	_	Supersense=v.communication
4	you	you	PRON	PRP	_	3	obj	_	_

');
INSERT INTO "block_changes" VALUES(21,0,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

','# sent_id = s1
# mwe = Zoë tied_ her boat _up at_the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	MWECat=P|MWELemma=at the|MWELen=2|Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

');
CREATE TABLE blocks (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	file INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_blocks PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_blocks_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "blocks" VALUES(1,0,0,0,4,'T1	Person 0 9	Zoë Marsh
T2	Company 22 38	Port Ellen Ferry
T4	Company 42 52	Port Ellen
T5	Founding 10 17	founded
E1	Founding:T5 Agent:T1 Theme:T2
R1	Located Arg1:T2 Arg2:T4	
T7	Place 58 63;74 79	north piers
T9	Person 97 102	Marsh
*	Alias T1 T9
A1	Past E1
T10	Place 22 26	Port
T11	Place 90 95	Ellen
');
INSERT INTO "blocks" VALUES(1,1,1,1,0,'Zoë Marsh founded the Port Ellen Ferry in Port Ellen.
The north and south piers face Port Ellen. Marsh''s café shut.
');
INSERT INTO "blocks" VALUES(2,0,0,0,5,'Zoë	NNP	B-PER
sailed	VBN	O
to	IN	O
Port	NNP	O
Ellen	NNP	B-GPE

');
INSERT INTO "blocks" VALUES(2,1,1,0,6,'#harbour	NN	O
Oban	NNP	B-ORG
Mull	NNP	B-GPE
ferry	NN	O

');
INSERT INTO "blocks" VALUES(3,0,0,0,5,'# newdoc id = harbour
# sent_id = h1
# text = Zoë didn''t sail to Port Ellen.
1	Zoë	Zoë	PROPN	NNP	Number=Plur|Person=3	4	nsubj	4:nsubj	NE=U-PER
2-3	didn''t	_	_	_	_	_	_	_	_
2	did	do	AUX	VBD	Mood=Ind|Person=3|Tense=Past	0	root	0:root	_
3	n''t	not	ADV	RB	_	4	advmod	4:advmod	_
4	sail	sail	VERB	VB	VerbForm=Inf	2	xcomp	2:xcomp	Gloss=segeln
5	to	to	ADP	IN	_	6	case	6:case	_
6	Port	Port	PROPN	NNP	Number=Sing	4	obl	4:obl:to	NE=B-LOC
7	Ellen	Ellen	PROPN	NNP	Number=Sing	6	flat	6:flat	NE=L-LOC|SpaceAfter=No
8	.	.	PUNCT	.	_	6	punct	6:punct	_

');
INSERT INTO "blocks" VALUES(3,1,1,0,6,'# sent_id = h2
# text = Gulls wait and crabs too
1	Gulls	gull	NOUN	NNPS	Number=Plur	2	nsubj	2:nsubj	Gloss=Möwen
2	wait	wait	VERB	VBP	Mood=Ind|Tense=Pres	0	root	0:root	_
3	and	and	CCONJ	CC	_	4	cc	5.1:cc	_
4	crabs	crab	NOUN	NNS	Number=Plur	2	conj	2:conj:and|5.1:nsubj	_
5	too	too	ADV	RB	_	4	orphan	5.1:advmod	_
5.1	wait	wait	VERB	VBP	_	_	_	2:conj:and	CopyOf=2

');
INSERT INTO "blocks" VALUES(4,0,0,0,2,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at the_fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_	_	N	Zoë	n.PERSON	_	_	_	_	O-N-n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	_	1:1	V.VPC.full	tie up	v.contact	_	_	_	_	B-V.VPC.full-v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	_	_	PRON.POSS	she	p.Possessor	p.Gestalt	_	_	_	o-PRON.POSS-p.Possessor|p.Gestalt
4	boat	boat	NOUN	NN	_	2	obj	_	_	_	N	boat	n.POSSESSION	_	_	_	_	o-N-n.POSSESSION
5	up	up	ADP	RP	_	2	compound:prt	_	_	1:2	_	_	_	_	_	_	_	I_
6	at	at	ADP	IN	_	9	case	_	_	_	P	at	p.Locus	p.Locus	_	_	_	O-P-p.Locus
7	the	the	DET	DT	_	9	det	_	_	2:1	DET	the fish market	n.LOCATION	_	_	_	_	B-DET-n.LOCATION
8	fish	fish	NOUN	NN	_	9	compound	_	_	2:2	_	_	_	_	_	_	_	I_
9	market	market	NOUN	NN	_	2	obl	_	_	2:3	_	_	_	_	_	_	_	I_

');
INSERT INTO "blocks" VALUES(4,1,1,0,3,'# sent_id = s2
# mwe = We warmly~thank the_market
1	We	we	PRON	PRP	_	3	nsubj	_	_	_	PRON	we	_	_	_	_	_	O-PRON
2	warmly	warmly	ADV	RB	_	3	advmod	_	_	_	ADV	warmly	_	_	1:1	_	warmly thank	B-ADV
3	thank	thank	VERB	VBP	_	0	root	_	_	_	V	thank	v.communication	_	1:2	_	_	I~-V-v.communication
4	the	the	DET	DT	_	5	det	_	_	2:1	DET	the market	n.GROUP	_	_	_	_	B-DET-n.GROUP
5	market	market	NOUN	NN	_	3	obj	_	_	2:2	_	_	_	_	_	_	_	I_

');
INSERT INTO "blocks" VALUES(5,0,0,0,2,'# sent_id = s1
# mwe = Zoë tied_ her boat _up at_the fish_market
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	Supersense=n.PERSON
2	tied	tie	VERB	VBD	_	0	root	_	MWECat=V.VPC.full|MWELemma=tie <2> up|MWELen=4|MWEString=tied <2> up|Supersense=v.contact
3	her	she	PRON	PRP$	_	4	nmod:poss	_	Supersense[coding]=p.Gestalt|Supersense[scene]=p.Possessor
4	boat	boat	NOUN	NN	_	2	obj	_	Supersense=n.ARTIFACT
5	up	up	ADP	RP	_	2	compound:prt	_	_
6	at	at	ADP	IN	_	9	case	_	MWECat=P|MWELemma=at the|MWELen=2|Supersense=p.Locus
7	the	the	DET	DT	_	9	det	_	_
8	fish	fish	NOUN	NN	_	9	compound	_	MWECat=N|MWELemma=fish market|MWELen=2|Supersense=n.LOCATION
9	market	market	NOUN	NN	_	2	obl	_	SpaceAfter=No

');
INSERT INTO "blocks" VALUES(5,1,1,0,1,'# sent_id = s2
# mwe = We warmly~thank~you
1	We	we	PRON	PRP	_	3	nsubj	_	_
2	warmly	warmly	ADV	RB	_	3	advmod	_	MWELemma[weak]=warmly thank you|MWELen[weak]=3
3	thank	thank	VERB	VBP	_	0	root	_	Supersense=v.communication
4	you	you	PRON	PRP	_	3	obj	_	_

');
CREATE TABLE corpora (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	settings JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_corpora PRIMARY KEY (id), 
	CONSTRAINT uq_corpora_name UNIQUE (name)
);
INSERT INTO "corpora" VALUES(1,'brat',4,'{}','2027-01-02 13:20:44.589464');
INSERT INTO "corpora" VALUES(2,'columns',6,'{}','2027-01-02 13:20:44.703324');
INSERT INTO "corpora" VALUES(3,'tree',6,'{}','2027-01-02 13:20:44.831247');
INSERT INTO "corpora" VALUES(4,'streusle',3,'{}','2027-01-02 13:20:45.021658');
INSERT INTO "corpora" VALUES(5,'streusle-conllu',2,'{}','2027-01-02 13:20:45.185745');
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	occurrence VARCHAR NOT NULL, 
	words VARCHAR NOT NULL, 
	choice VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	new_label VARCHAR, 
	head INTEGER, 
	new_head INTEGER, 
	CONSTRAINT pk_decisions PRIMARY KEY (id), 
	CONSTRAINT fk_decisions_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,1,'entity','0-42.47','Port Ellen','relabel','Place','Company',NULL,NULL);
INSERT INTO "decisions" VALUES(2,2,'entity','0-22.27','Port Ellen','relabel','Place','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(3,2,'entity','0-22','Port','relabel','NIL','Place',NULL,NULL);
INSERT INTO "decisions" VALUES(4,3,'entity','0-85.90','Port Ellen','relabel','Company','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(5,3,'entity','0-90','Ellen','relabel','NIL','Company',NULL,NULL);
INSERT INTO "decisions" VALUES(6,4,'entity','0-90','Ellen','relabel','Company','Place',NULL,NULL);
INSERT INTO "decisions" VALUES(7,5,'col3','0-3.4','Port Ellen','relabel','LOC','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(8,5,'col3','0-4','Ellen','relabel','NIL','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(9,6,'col2','0-1','sailed','relabel','VBD','VBN',NULL,NULL);
INSERT INTO "decisions" VALUES(10,7,'col3','0-0','Zoë','relabel','PER','ORG',NULL,NULL);
INSERT INTO "decisions" VALUES(11,9,'col3','0-4','Ellen','relabel','LOC','GPE',NULL,NULL);
INSERT INTO "decisions" VALUES(12,9,'col3','1-1','Oban','relabel','LOC','GPE',NULL,NULL);
INSERT INTO "decisions" VALUES(13,9,'col3','1-2','Mull','relabel','LOC','GPE',NULL,NULL);
INSERT INTO "decisions" VALUES(14,10,'col3','1-1','Oban','relabel','GPE','ORG',NULL,NULL);
INSERT INTO "decisions" VALUES(15,11,'upos','0-2','n''t','relabel','PART','ADV',NULL,NULL);
INSERT INTO "decisions" VALUES(16,12,'deprel','0-7','.','relabel','punct','punct',3,5);
INSERT INTO "decisions" VALUES(17,13,'Number','0-0','Zoë','relabel','Sing','Plur',NULL,NULL);
INSERT INTO "decisions" VALUES(18,14,'Person','0-0','Zoë','relabel','NIL','3',NULL,NULL);
INSERT INTO "decisions" VALUES(19,15,'deprel','0-1','did','relabel','aux','root',3,-1);
INSERT INTO "decisions" VALUES(20,15,'deprel','0-3','sail','relabel','root','xcomp',-1,1);
INSERT INTO "decisions" VALUES(21,16,'xpos','1-0','Gulls','relabel','NNS','NNPS',NULL,NULL);
INSERT INTO "decisions" VALUES(22,17,'supersense','0-3','boat','relabel','n.ARTIFACT','n.POSSESSION',NULL,NULL);
INSERT INTO "decisions" VALUES(23,18,'mwe','0-7.8','fish market','relabel','strong','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(24,18,'mwe','0-6.7.8','the fish market','relabel','NIL','strong',NULL,NULL);
INSERT INTO "decisions" VALUES(25,18,'supersense','0-7.8','fish market','relabel','n.LOCATION','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(26,18,'supersense','0-6.7.8','the fish market','relabel','NIL','n.LOCATION',NULL,NULL);
INSERT INTO "decisions" VALUES(27,19,'mwe','1-3.4','the market','relabel','NIL','strong',NULL,NULL);
INSERT INTO "decisions" VALUES(28,20,'mwe','1-1.2','warmly thank','relabel','weak','NIL',NULL,NULL);
INSERT INTO "decisions" VALUES(29,20,'mwe','1-1.2.3','warmly thank you','relabel','NIL','weak',NULL,NULL);
INSERT INTO "decisions" VALUES(30,21,'mwe','0-5.6','at the','relabel','NIL','strong',NULL,NULL);
INSERT INTO "decisions" VALUES(31,24,'col3','1-2','Mull','flag','GPE','LOC',NULL,NULL);
INSERT INTO "decisions" VALUES(32,25,'upos','1-4','too','flag','ADV',NULL,NULL,NULL);
INSERT INTO "decisions" VALUES(33,26,'upos','1-3','crabs','keep','NOUN',NULL,NULL,NULL);
CREATE TABLE editions (
	id INTEGER NOT NULL, 
	uuid VARCHAR NOT NULL, 
	corpus_id INTEGER, 
	first_revision INTEGER NOT NULL, 
	words INTEGER NOT NULL, 
	touched_at DATETIME NOT NULL, 
	CONSTRAINT pk_editions PRIMARY KEY (id), 
	CONSTRAINT fk_editions_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE SET NULL
);
INSERT INTO "editions" VALUES(1,'16900e295d414ebdad692cb9f08942cd',1,0,25,'2027-01-02 13:20:44.590255');
INSERT INTO "editions" VALUES(2,'1c81697cd99a4d8d8a28539940d48e3b',2,0,9,'2027-01-02 13:20:44.703817');
INSERT INTO "editions" VALUES(3,'df80dc248568469bab85a8ee9b640020',3,0,13,'2027-01-02 13:20:44.832342');
INSERT INTO "editions" VALUES(4,'798fd8425848447884b3f92d51aa2c4a',4,0,14,'2027-01-02 13:20:45.022187');
INSERT INTO "editions" VALUES(5,'9444971137bd46378864d6ced7907f59',5,0,13,'2027-01-02 13:20:45.186584');
CREATE TABLE files (
	edition_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	path VARCHAR NOT NULL, 
	format VARCHAR NOT NULL, 
	dialect JSON NOT NULL, 
	encoding VARCHAR NOT NULL, 
	packed BLOB, 
	exported_digests JSON NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (edition_id, position), 
	CONSTRAINT fk_files_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES(1,0,'harbour.ann','brat','{"text": "Zo\u00eb Marsh founded the Port Ellen Ferry in Port Ellen.\nThe north and south piers face Port Ellen. Marsh''s caf\u00e9 shut.\n", "where": "{start}-{end}"}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(1,1,'harbour.txt','companion','{}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(2,0,'iob2.conll','columns','{"layout": {"separator": "\t", "columns": ["word", "col2", "col3"], "least": 3, "ragged": false, "quoted": false, "skipped": []}, "fields": [{"notation": "labels", "layers": ["col2"], "column": 1}, {"notation": "spans", "layers": ["col3"], "column": 2, "outer": null, "style": "B-X", "scheme": "IOB2", "outside": "O"}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(3,0,'harbour.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"], "least": 10, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "key", "layers": ["Mood"], "column": 5, "key": "Mood"}, {"notation": "key", "layers": ["Number"], "column": 5, "key": "Number"}, {"notation": "key", "layers": ["Person"], "column": 5, "key": "Person"}, {"notation": "key", "layers": ["Tense"], "column": 5, "key": "Tense"}, {"notation": "key", "layers": ["VerbForm"], "column": 5, "key": "VerbForm"}, {"notation": "key", "layers": ["Gloss"], "column": 9, "key": "Gloss"}, {"notation": "spans", "layers": ["NE"], "column": 9, "key": "NE", "scheme": "BILOU", "outside": ""}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(4,0,'harbour.conllulex','conllulex','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "smwe", "lexcat", "lexlemma", "ss", "ss2", "wmwe", "wcat", "wlemma", "lextag"], "least": 19, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "lexical", "layers": ["mwe", "supersense", "function", "lexcat"], "lemma": 2, "upos": 3, "proposals": {"NOUN": ["N", "n.ARTIFACT", ""], "market/NOUN": ["N", "n.GROUP", ""], "VERB": ["V", "v.communication", ""], "ADV": ["ADV", "", ""], "PRON": ["PRON.POSS", "p.Possessor", "p.Gestalt"], "NOUN NOUN": ["N", "n.LOCATION", ""], "fish market/NOUN NOUN": ["N", "n.LOCATION", ""], "ADP": ["P", "p.Locus", "p.Locus"], "VERB ADP": ["V.VPC.full", "v.contact", ""], "tie up/VERB ADP": ["V.VPC.full", "v.contact", ""], "PROPN": ["N", "n.PERSON", ""], "DET": ["DET", "", ""]}}]}','utf-8',NULL,'[]');
INSERT INTO "files" VALUES(5,0,'streusle.conllu','conllu','{"layout": {"separator": "\t", "columns": ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"], "least": 10, "ragged": false, "quoted": false, "skipped": []}, "root": "root", "fields": [{"notation": "labels", "layers": ["lemma"], "column": 2}, {"notation": "labels", "layers": ["upos"], "column": 3}, {"notation": "labels", "layers": ["xpos"], "column": 4}, {"notation": "labels", "layers": ["feats"], "column": 5}, {"notation": "tree", "layers": ["deprel"], "column": 7, "head": 6, "deps": 8, "root": "root"}, {"notation": "deps", "layers": ["deps"], "column": 8}, {"notation": "streusle", "layers": ["mwe", "supersense", "function"], "proposals": {"VERB": ["", "v.communication", ""], "ADV": ["", "", ""], "NOUN NOUN": ["N", "n.LOCATION", ""], "fish market/NOUN NOUN": ["N", "n.LOCATION", ""], "DET": ["", "", ""], "ADP": ["", "p.Locus", "p.Locus"], "NOUN": ["", "n.ARTIFACT", ""], "PRON": ["", "", ""], "VERB ADP": ["V.VPC.full", "v.contact", ""], "tie up/VERB ADP": ["V.VPC.full", "v.contact", ""], "PROPN": ["", "n.PERSON", ""]}, "misc": 9, "lemma": 2, "upos": 3}]}','utf-8',NULL,'[]');
CREATE TABLE guidelines (
	id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	other_label VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	written_at DATETIME NOT NULL, 
	CONSTRAINT pk_guidelines PRIMARY KEY (id), 
	CONSTRAINT fk_guidelines_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_guidelines_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT uq_guidelines_corpus_id_layer_label_other_label UNIQUE (corpus_id, layer, label, other_label)
);
INSERT INTO "guidelines" VALUES(2,3,'upos','NOUN','PROPN','Zoë is a name.
“Gulls” is not.',1,'2027-01-02 13:20:45.325498');
INSERT INTO "guidelines" VALUES(3,3,'upos','PART','','',2,'2027-01-02 13:20:45.598772');
INSERT INTO "guidelines" VALUES(4,3,'deprel','nsubj','','',2,'2027-01-02 13:20:45.619542');
INSERT INTO "guidelines" VALUES(5,2,'col3','PER','','People, not boats.',2,'2027-01-02 13:20:45.631425');
CREATE TABLE invitations (
	digest VARCHAR NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	role INTEGER NOT NULL, 
	invited_by INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (digest), 
	CONSTRAINT fk_invitations_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_invitations_invited_by FOREIGN KEY(invited_by) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE jobs (
	id VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	share DOUBLE NOT NULL, 
	message VARCHAR NOT NULL, 
	result JSON NOT NULL, 
	touched_at DATETIME NOT NULL, 
	CONSTRAINT pk_jobs PRIMARY KEY (id), 
	CONSTRAINT fk_jobs_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES('ed799743af9848ddbb73e256f4dc3fc6',1,'Importing brat','done',1.0,'','{"url": "/corpora/brat"}','2027-01-02 13:20:44.601039');
INSERT INTO "jobs" VALUES('90f743eb3e5443288fc04662fdc5f518',1,'Importing columns','done',1.0,'','{"url": "/corpora/columns"}','2027-01-02 13:20:44.709175');
INSERT INTO "jobs" VALUES('d810d4b89ce04a04939387978f220498',1,'Importing tree','done',1.0,'','{"url": "/corpora/tree"}','2027-01-02 13:20:44.843239');
INSERT INTO "jobs" VALUES('20e1169df9164d2bbc37803bced4fbb2',1,'Importing streusle','done',1.0,'','{"url": "/corpora/streusle"}','2027-01-02 13:20:45.028037');
INSERT INTO "jobs" VALUES('32e18e9449914c4b8e4b5e8e67784b84',1,'Importing streusle-conllu','done',1.0,'','{"url": "/corpora/streusle-conllu"}','2027-01-02 13:20:45.195638');
CREATE TABLE login_attempts (
	id INTEGER NOT NULL, 
	name_digest VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_login_attempts PRIMARY KEY (id)
);
CREATE TABLE memberships (
	user_id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	role INTEGER NOT NULL, 
	CONSTRAINT pk_memberships PRIMARY KEY (user_id, corpus_id), 
	CONSTRAINT fk_memberships_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE CASCADE, 
	CONSTRAINT fk_memberships_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "memberships" VALUES(2,1,3);
INSERT INTO "memberships" VALUES(3,1,2);
INSERT INTO "memberships" VALUES(2,2,3);
INSERT INTO "memberships" VALUES(3,2,2);
INSERT INTO "memberships" VALUES(2,3,3);
INSERT INTO "memberships" VALUES(3,3,2);
INSERT INTO "memberships" VALUES(2,4,3);
INSERT INTO "memberships" VALUES(3,4,2);
INSERT INTO "memberships" VALUES(2,5,3);
INSERT INTO "memberships" VALUES(3,5,2);
CREATE TABLE pins (
	id INTEGER NOT NULL, 
	guideline_id INTEGER NOT NULL, 
	edition_id INTEGER, 
	layer VARCHAR NOT NULL, 
	occurrence VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	pieces JSON NOT NULL, 
	CONSTRAINT pk_pins PRIMARY KEY (id), 
	CONSTRAINT fk_pins_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE SET NULL, 
	CONSTRAINT fk_pins_guideline_id FOREIGN KEY(guideline_id) REFERENCES guidelines (id) ON DELETE CASCADE
);
INSERT INTO "pins" VALUES(2,2,3,'upos','0-0','PROPN','harbour.conllu:4','["", "Zo\u00eb", "did n''t sail to Port Ellen ."]');
INSERT INTO "pins" VALUES(3,2,3,'upos','1-0','NOUN','harbour.conllu:16','["", "Gulls", "wait and crabs too"]');
INSERT INTO "pins" VALUES(4,3,3,'upos','0-2','PART','harbour.conllu:7','["Zo\u00eb did", "n''t", "sail to Port Ellen ."]');
INSERT INTO "pins" VALUES(5,4,3,'deprel','1-0','nsubj','harbour.conllu:16','["", "Gulls wait", "and crabs too"]');
INSERT INTO "pins" VALUES(6,5,2,'col3','0-0','PER','iob2.conll:1','["", "Zo\u00eb", "sailed to Port Ellen"]');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	edition_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	layer VARCHAR, 
	counting JSON, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id) ON DELETE CASCADE
);
INSERT INTO "rounds" VALUES(1,1,0,NULL,NULL,'2027-01-02 13:20:44.593299');
INSERT INTO "rounds" VALUES(2,2,0,NULL,NULL,'2027-01-02 13:20:44.705266');
INSERT INTO "rounds" VALUES(3,3,0,NULL,NULL,'2027-01-02 13:20:44.833659');
INSERT INTO "rounds" VALUES(4,4,0,NULL,NULL,'2027-01-02 13:20:45.023516');
INSERT INTO "rounds" VALUES(5,5,0,NULL,NULL,'2027-01-02 13:20:45.187909');
CREATE TABLE settlements (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	disagreement VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	CONSTRAINT pk_settlements PRIMARY KEY (id), 
	CONSTRAINT fk_settlements_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
CREATE TABLE tokens (
	digest VARCHAR NOT NULL, 
	user_id INTEGER NOT NULL, 
	name VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	CONSTRAINT pk_tokens PRIMARY KEY (digest), 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('fa88e1f16cc53495d84b5593b7329936a2cc1adc5199ee4cd37cf359883b5e05',1,NULL,'2027-01-02 13:20:43.799361','2027-02-01 13:20:43.798040');
INSERT INTO "tokens" VALUES('d8d7fe7c993ef22f1d967ceec641f7505c84eb56702100ed51c975696de8690e',2,NULL,'2027-01-02 13:20:45.580717','2027-02-01 13:20:45.580376');
INSERT INTO "tokens" VALUES('7aca661ff9aa33fff36fb61782a6688057faf735d8feecdf5d153ff86ea3416f',3,NULL,'2027-01-02 13:20:51.485565','2027-02-01 13:20:51.485212');
INSERT INTO "tokens" VALUES('04d69a69d7854a876ba386501fa5059f4bf0738e193c9bb55ff40b23aa3b6939',1,NULL,'2027-01-02 13:20:51.755485','2027-02-01 13:20:51.755122');
CREATE TABLE update_reports (
	action_id INTEGER NOT NULL, 
	report JSON NOT NULL, 
	CONSTRAINT pk_update_reports PRIMARY KEY (action_id), 
	CONSTRAINT fk_update_reports_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR, 
	is_admin BOOLEAN NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES(1,'administrator','$argon2id$v=19$m=65536,t=3,p=4$LciXPjaYxRhiMUhTG7YkjQ$sTxUbt9VSzDaNDgTYVAFpHjkeHAVQaZgJ5uWRR3v79Y',1);
INSERT INTO "users" VALUES(2,'adjudicator','$argon2id$v=19$m=65536,t=3,p=4$c/hVc268urm4QH5tw+K4MQ$Q2cCY9EEw94nIk4MFRl34aejkM4dTTalntER9hboNyY',0);
INSERT INTO "users" VALUES(3,'reviewer','$argon2id$v=19$m=65536,t=3,p=4$bDHy8c6Q40ti5jpQO/woSw$XTKWBeWrHBqiWC9FnHhsxN8L4k6vn3qGFde2Ze1Rdws',0);
CREATE TABLE verdicts (
	id INTEGER NOT NULL, 
	action_id INTEGER NOT NULL, 
	layer VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	value VARCHAR, 
	note VARCHAR NOT NULL, 
	final BOOLEAN NOT NULL, 
	"view" JSON NOT NULL, 
	CONSTRAINT pk_verdicts PRIMARY KEY (id), 
	CONSTRAINT fk_verdicts_action_id FOREIGN KEY(action_id) REFERENCES actions (id) ON DELETE CASCADE
);
INSERT INTO "verdicts" VALUES(1,22,'col2','ferry','ambiguity','',1,'{"method": "discrepancy", "file": []}');
INSERT INTO "verdicts" VALUES(2,23,'col3','oban','hard case','The town, or its council?',0,'{"method": "discrepancy", "file": []}');
CREATE INDEX ix_editions_corpus_id ON editions (corpus_id);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_actions_corpus_id_user_id_id ON actions (corpus_id, user_id, id);
CREATE INDEX ix_actions_edition_id ON actions (edition_id);
CREATE INDEX ix_blocks_edition_id_revision ON blocks (edition_id, revision);
CREATE INDEX ix_pins_guideline_id ON pins (guideline_id);
CREATE INDEX ix_rounds_edition_id ON rounds (edition_id);
CREATE INDEX ix_decisions_action_id ON decisions (action_id);
CREATE INDEX ix_decisions_layer_occurrence ON decisions (layer, occurrence);
CREATE INDEX ix_settlements_action_id ON settlements (action_id);
CREATE INDEX ix_verdicts_action_id ON verdicts (action_id);
COMMIT;