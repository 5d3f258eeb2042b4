-- The bare SQL of one opening, for pgbench: claim, history, collection, commit.
-- Each client has players of its own, so none waits for another, as under wrk.
\set request :turn * :clients + :client_id
\set turn :turn + 1
\set sealed :first + :request
\set card random(1, :cards - 4)
BEGIN;
-- Without COALESCE, stale statistics have PostgreSQL read the whole index of sealed packs.
UPDATE shop_sealed SET opened_at = now() WHERE id = :sealed AND COALESCE(opened_at IS NULL, FALSE)
    RETURNING wallet_id AS wallet \gset
INSERT INTO shop_opening
    (sealed_id, wallet_id, pack_type_id, pack_slug, pack_name, recipe_digest, client_seed, state, cards, opened_at)
    VALUES (:sealed, :wallet, 1, 'standard', 'Standard Pack', '$digest', '', '$state', '$cards', now());
INSERT INTO collecting_holding (wallet_id, card_id, copies)
    VALUES (:wallet, :card, 1), (:wallet, :card + 1, 1), (:wallet, :card + 2, 1), (:wallet, :card + 3, 1),
        (:wallet, :card + 4, 1)
    ON CONFLICT (wallet_id, card_id) DO UPDATE SET copies = collecting_holding.copies + 1;
COMMIT;
