-- The jdwload ledger, version 1. It is the same on the control server and on every shard.
CREATE SCHEMA IF NOT EXISTS jdwload;

CREATE TABLE jdwload.version (version integer PRIMARY KEY);
INSERT INTO jdwload.version VALUES (1);

-- On the control server: one row for each load, kept as history.
CREATE TABLE jdwload.load (
    id uuid PRIMARY KEY,
    loaded_by regrole NOT NULL DEFAULT quote_ident(current_user)::regrole,
    table_oid oid NOT NULL,
    table_name text NOT NULL,
    mode text NOT NULL,
    -- Whether it commits in parts, rather than all or nothing.
    independent boolean NOT NULL,
    inputs text[] NOT NULL,
    arguments text[] NOT NULL,
    input_fingerprint text NOT NULL,
    options_fingerprint text NOT NULL,
    topology_fingerprint text NOT NULL,
    -- The journal of rejects lies beside this file.
    reject_file text NOT NULL,
    -- The servers that may hold batches, each "control" or user@host:port/database; emptied once they are forgotten.
    servers text[] NOT NULL,
    -- Whether rows pass through a foreign data wrapper, which commits apart from the ledger.
    through_wrapper boolean NOT NULL,
    -- Each distribution is split into this many parts by a hash of this loaded column.
    bucket_column integer NOT NULL,
    bucket_count integer NOT NULL,
    state text NOT NULL DEFAULT 'unfinished' CHECK (state IN ('unfinished', 'finished', 'failed', 'abandoned')),
    attempt integer NOT NULL DEFAULT 0,
    -- The commit decision: this attempt's prepared transactions commit, and all others roll back.
    decided_attempt integer NOT NULL DEFAULT -1,
    -- Every record before the checkpoint is committed or journalled.
    checkpoint_position bigint NOT NULL DEFAULT 0,
    checkpoint_line bigint NOT NULL DEFAULT 1,
    checkpoint_records bigint NOT NULL DEFAULT 0,
    checkpoint_unconverted bigint NOT NULL DEFAULT 0,
    -- For a load from pipes, a checksum of all that they sent, which is noted before anything commits. The checkpoint
    -- then lies at the end, and holds only if the batches add up to it.
    pipe_checksum text NOT NULL DEFAULT '',
    records_read bigint NOT NULL DEFAULT 0,
    rows_loaded bigint NOT NULL DEFAULT 0,
    rows_rejected bigint NOT NULL DEFAULT 0,
    started_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON jdwload.load (started_at) WHERE state = 'unfinished' OR servers <> '{}';

-- Beside the rows: the only attempt that may still commit.
CREATE TABLE jdwload.fence (
    load_id uuid PRIMARY KEY,
    loaded_by regrole NOT NULL DEFAULT quote_ident(current_user)::regrole,
    attempt integer NOT NULL
);

-- Beside the rows, and committed with them: what each batch covered.
CREATE TABLE jdwload.batch (
    load_id uuid,
    id uuid DEFAULT gen_random_uuid(),
    loaded_by regrole NOT NULL DEFAULT quote_ident(current_user)::regrole,
    part integer NOT NULL,
    spans int8multirange NOT NULL,
    loaded bigint NOT NULL,
    refused bigint NOT NULL,
    superseded bigint NOT NULL,
    filtered bigint NOT NULL,
    table_oid oid NOT NULL,
    -- The table's files. TRUNCATE replaces them.
    filenodes oid[] NOT NULL,
    PRIMARY KEY (load_id, id)
);

-- A crash empties this table exactly when it empties an unlogged target.
CREATE UNLOGGED TABLE jdwload.crash_witness (
    load_id uuid PRIMARY KEY,
    loaded_by regrole NOT NULL DEFAULT quote_ident(current_user)::regrole
);

-- Any role may keep its own loads here, and sees only those.
GRANT USAGE ON SCHEMA jdwload TO PUBLIC;
GRANT SELECT ON jdwload.version TO PUBLIC;
GRANT SELECT, INSERT, UPDATE, DELETE ON jdwload.load, jdwload.fence, jdwload.batch, jdwload.crash_witness TO PUBLIC;
ALTER TABLE jdwload.load ENABLE ROW LEVEL SECURITY;
ALTER TABLE jdwload.fence ENABLE ROW LEVEL SECURITY;
ALTER TABLE jdwload.batch ENABLE ROW LEVEL SECURITY;
ALTER TABLE jdwload.crash_witness ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_loads ON jdwload.load USING (pg_has_role(loaded_by, 'USAGE'));
CREATE POLICY own_loads ON jdwload.fence USING (pg_has_role(loaded_by, 'USAGE'));
CREATE POLICY own_loads ON jdwload.batch USING (pg_has_role(loaded_by, 'USAGE'));
CREATE POLICY own_loads ON jdwload.crash_witness USING (pg_has_role(loaded_by, 'USAGE'));
