BEGIN IMMEDIATE;

-- Amounts are hundredths of a chip, and times are milliseconds since 1970.

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    language TEXT
);

CREATE TABLE users (
    id BIGINT PRIMARY KEY,
    language TEXT,
    ping SMALLINT NOT NULL DEFAULT 0
);

-- Other tables name a wallet and not its user, so that a user can be forgotten while the books stay whole.
CREATE TABLE wallets (
    id INTEGER PRIMARY KEY,
    server_id BIGINT NOT NULL,
    user_id BIGINT,
    balance BIGINT NOT NULL CHECK (balance >= 0),
    refilled_at BIGINT,
    UNIQUE (user_id, server_id)
);

-- A row is both halves of an entry: it takes `amount` from one account and gives it to another.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    wallet_id BIGINT NOT NULL REFERENCES wallets,
    reason TEXT NOT NULL,
    source TEXT NOT NULL CHECK (source IN ('bank', 'wallet', 'table', 'house')),
    target TEXT NOT NULL CHECK (target IN ('bank', 'wallet', 'table', 'house') AND target <> source),
    amount BIGINT NOT NULL CHECK (amount > 0),
    table_id BIGINT,
    round BIGINT,
    interaction_id BIGINT
);
CREATE INDEX ledger_by_round ON ledger (table_id, round);

CREATE TRIGGER ledger_is_not_rewritten BEFORE UPDATE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_is_not_erased BEFORE DELETE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- Open tables. `state` holds the secrets of shoes in use and the hole card.
CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL UNIQUE,
    version BIGINT NOT NULL,
    state TEXT NOT NULL,
    frozen SMALLINT NOT NULL DEFAULT 0,
    message_id BIGINT
);

-- The ledger's running total of what each wallet has on each table.
CREATE TABLE stakes (
    table_id BIGINT NOT NULL REFERENCES tables,
    wallet_id BIGINT NOT NULL REFERENCES wallets,
    amount BIGINT NOT NULL CHECK (amount > 0),
    PRIMARY KEY (table_id, wallet_id)
);
CREATE INDEX stakes_by_wallet ON stakes (wallet_id);

-- Settled rounds, numbered within their channel.
CREATE TABLE rounds (
    channel_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    record TEXT NOT NULL,
    placard TEXT NOT NULL,
    shoe BIGINT NOT NULL,
    shoe_position INTEGER NOT NULL,
    commitment TEXT NOT NULL,
    settled_at BIGINT NOT NULL,
    PRIMARY KEY (channel_id, number)
);
CREATE UNIQUE INDEX rounds_by_table ON rounds (table_id, number);
CREATE INDEX rounds_by_shoe ON rounds (table_id, shoe);

-- `outcomes` has a word for each hand. `name` is empty once its user has been forgotten.
CREATE TABLE round_seats (
    channel_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seat SMALLINT NOT NULL,
    wallet_id BIGINT NOT NULL REFERENCES wallets,
    name TEXT NOT NULL,
    bet BIGINT NOT NULL,
    staked BIGINT NOT NULL,
    net BIGINT NOT NULL,
    outcomes TEXT NOT NULL,
    balance BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    PRIMARY KEY (channel_id, number, seat),
    FOREIGN KEY (channel_id, number) REFERENCES rounds ON UPDATE CASCADE
);
CREATE INDEX round_seats_by_wallet ON round_seats (wallet_id, settled_at, number);

-- Retired shoes only, so nothing here is secret.
CREATE TABLE shoes (
    table_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    secret TEXT NOT NULL,
    decks SMALLINT NOT NULL,
    inputs TEXT NOT NULL,
    retired_at BIGINT NOT NULL,
    PRIMARY KEY (table_id, number)
);

-- Interactions already carried out, so that a repeat changes nothing.
CREATE TABLE interactions (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);
CREATE INDEX interactions_by_age ON interactions (at);

-- The slash commands as Discord last received them.
CREATE TABLE synced_commands (
    application_id BIGINT PRIMARY KEY,
    fingerprint TEXT NOT NULL
);

PRAGMA user_version = 1;
COMMIT;
