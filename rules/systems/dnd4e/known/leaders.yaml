shared:
  twice: &twice "level[1: 2, 16: 3]"
  word: &word {kind: card, cost: minor, aim: allies, most_targets: 1, prices: [$use, {kind: once_per, span: own_turn}]}
  text: &text You or an ally can spend a healing surge, and regains more by your level. It works once a round.

features:
  - name: Healing Word
    needs: [Healer’s Lore]
    text: *text
    uses: *twice
    returns: short_rest
    mechanics: [{<<: *word, then: [{kind: surge, amount: (level + 4) / 5 * 1d6 + wis}]}]

  - name: Healing Word
    text: *text
    uses: *twice
    returns: short_rest
    mechanics: [{<<: *word, then: [{kind: surge, amount: (level + 4) / 5 * 1d6}]}]

  - name: Healer’s Lore
    text: Healing Word adds your Wisdom modifier.
    left: Add it yourself to your other healing powers that spend a surge.

  - name: Inspiring Word
    text: *text
    uses: *twice
    returns: short_rest
    mechanics: [{<<: *word, then: [{kind: surge, amount: (level + 4) / 5 * 1d6}]}]

  - name: Majestic Word
    text: *text
    left: You can slide the target one square.
    uses: *twice
    returns: short_rest
    mechanics: [{<<: *word, then: [{kind: surge, amount: (level - 1) / 5 * 1d6 + cha}]}]

  - name: Divine Fortune
    text: Gain +1 to your next attack roll or saving throw before the end of your next turn.
    left: It shares one use an encounter with your other Channel Divinity powers.
    uses: 1
    returns: short_rest
    mechanics:
      - kind: card
        cost: free
        aim: self
        prices: [$use]
        then: [{kind: effect, modifiers: [{to: attack, amount: 1}, {to: saves, amount: 1}], once: true, until: source_turn_end}]
