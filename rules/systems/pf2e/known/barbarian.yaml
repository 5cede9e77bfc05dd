headings: ["Instinct:"]

shared:
  text: &text For a minute you have temporary hit points, and your melee Strikes deal more damage, half as much if agile.
  left: &left No actions that concentrate. When it ends, lose what is left of these temporary hit points.
  start: &start {kind: card, aim: self, only_if: [{kind: not, of: [{kind: effect, name: Rage}]}]}
  toughen: &toughen {kind: temp_hp, amount: level + con}
  falls: &falls {kind: trigger, when: drops, then: [end_effect]}
  melee: &melee {kind: weapon, traits: [melee]}
  agile: &agile {kind: weapon, traits: [agile]}
  heavy_blow: &heavy_blow {kind: modifier, to: [damage], amount: 2, only_if: [*melee, {kind: not, of: [*agile]}]}
  light_blow: &light_blow {kind: modifier, to: [damage], amount: 1, only_if: [*melee, *agile]}
  rage: &rage [*toughen, {kind: effect, name: Rage, rounds: 10, mechanics: [*heavy_blow, *light_blow, *falls]}]
  raging: &raging {kind: effect, who: me, name: Rage}
  heavier: &heavier {kind: modifier, to: [damage], only_if: [*raging, *melee, {kind: not, of: [*agile]}]}
  lighter: &lighter {kind: modifier, to: [damage], only_if: [*raging, *melee, *agile]}

features:
  - name: Rage
    line: &line temporary hit points, and more damage
    edition: legacy
    text: *text
    left: *left
    mechanics:
      - <<: *start
        then:
          - *toughen
          - {kind: effect, name: Rage, rounds: 10, modifiers: [{to: ac, amount: -1}], mechanics: [*heavy_blow, *light_blow, *falls]}

  - {name: Rage, line: *line, text: *text, left: *left, mechanics: [{<<: *start, then: *rage}]}

  - name: Quick-Tempered
    line: Rage, as the fight begins
    text: As you roll initiative, Rage as a free action.
    mechanics:
      - {<<: *start, cost: free, only_if: [{kind: rounds, first: 1, last: 1}, {kind: not, of: [{kind: effect, name: Rage}]}], then: *rage}

  - name: Fury Instinct
    edition: legacy
    text: Rage’s damage is 2 in all, 6 from level 7 and 12 from 15.
    mechanics:
      - {<<: *heavier, amount: "level[1: 2, 7: 6, 15: 12] - 2"}
      - {<<: *lighter, amount: "level[1: 2, 7: 6, 15: 12] / 2 - 1"}

  - name: Fury Instinct
    text: Rage’s damage is 3 in all, 7 from level 7 and 13 from 15.
    mechanics:
      - {<<: *heavier, amount: "level[1: 3, 7: 7, 15: 13] - 2"}
      - {<<: *lighter, amount: "level[1: 3, 7: 7, 15: 13] / 2 - 1"}

  - name: Animal Instinct
    text: Rage’s damage is 2 in all, 5 from level 7 and 12 from 15.
    left: Above 2, it is only for your animal’s unarmed attacks.
    mechanics:
      - {<<: *heavier, amount: "level[1: 2, 7: 5, 15: 12] - 2"}
      - {<<: *lighter, amount: "level[1: 2, 7: 5, 15: 12] / 2 - 1"}

  - name: Giant Instinct
    text: Rage’s damage is 6 in all, 10 from level 7 and 18 from 15.
    left: It needs your oversized weapon, which makes you clumsy 1.
    mechanics:
      - {<<: *heavier, amount: "level[1: 6, 7: 10, 15: 18] - 2"}
      - {<<: *lighter, amount: "level[1: 6, 7: 10, 15: 18] / 2 - 1"}

  - name: Dragon Instinct
    text: Rage’s damage is 4 in all, 8 from level 7 and 16 from 15.
    left: That damage has your dragon’s type.
    mechanics:
      - {<<: *heavier, amount: "level[1: 4, 7: 8, 15: 16] - 2"}
      - {<<: *lighter, amount: "level[1: 4, 7: 8, 15: 16] / 2 - 1"}

  - name: Spirit Instinct
    text: Rage’s damage is 3 in all, 7 from level 7 and 13 from 15.
    left: That damage has the type that you choose.
    mechanics:
      - {<<: *heavier, amount: "level[1: 3, 7: 7, 15: 13] - 2"}
      - {<<: *lighter, amount: "level[1: 3, 7: 7, 15: 13] / 2 - 1"}

  - name: Sudden Charge
    text: Stride twice, and then make a melee Strike.
    mechanics: [{kind: card, count: 2, most_targets: 1, keywords: [move], prices: [{kind: once_per, shared: A flourish}], then: [{kind: strike, using: [melee]}]}]
