# Well-known spells whose wording the reader cannot follow.
shared:
  undead: &undead {kind: void_healing}
  living: &living {kind: not, of: [*undead, {kind: sheet, line: creature_type, among: [construct]}]}
  action: &action {kind: action, action: main}
  dice: &dice max(1, slot) * 1d8
  more: &more max(1, slot) * (1d8 + 8)
  basic: &basic {kind: save, ability: fortitude, half_on_success: true}
  sear: &sear {<<: *basic, only_if: [*undead], damage: [{amount: *dice, damage_types: [vitality]}]}
  wither: &wither {<<: *basic, only_if: [*living], damage: [{amount: *dice, damage_types: [void]}]}
  shard: &shard {kind: damage, amount: 1d4 + 1, damage_types: [force]}
  mend_living: &mend_living {kind: heal, only_if: [*living], amount: *dice}
  mend_undead: &mend_undead {kind: heal, only_if: [*undead], amount: *dice}

spells:
  - name: Heal
    text: Heals the living and burns the undead, by 1d8 for each rank. With two actions it heals 8 more for each rank.
    mechanics:
      - kind: card
        count: 1
        aim: anyone
        then:
          - kind: choose
            options:
              - {name: "Two actions, at 30 feet", prices: [*action], then: [{<<: *mend_living, amount: *more}, *sear]}
              - {name: "One action, by touch", then: [*mend_living, *sear]}
              - {name: "Three actions, all within 30 feet", prices: [*action, *action], then: [*mend_living, *sear]}

  - name: Harm
    text: Withers the living and heals the undead, by 1d8 for each rank. With two actions it heals 8 more for each rank.
    mechanics:
      - kind: card
        count: 1
        aim: anyone
        then:
          - kind: choose
            options:
              - {name: "Two actions, at 30 feet", prices: [*action], then: [*wither, {<<: *mend_undead, amount: *more}]}
              - {name: "One action, by touch", then: [*wither, *mend_undead]}
              - {name: "Three actions, all within 30 feet", prices: [*action, *action], then: [*wither, *mend_undead]}

  - name: Force Barrage
    also: [Magic Missile]
    text: One shard for each action, and as many more at every second rank, hits without a roll. They go to the targets in turn.
    mechanics:
      - kind: card
        count: 1
        then:
          - kind: choose
            options:
              - {name: Three actions, prices: [*action, *action], then: [{<<: *shard, shared: "3 * ((max(1, slot) + 1) / 2)"}]}
              - {name: Two actions, prices: [*action], then: [{<<: *shard, shared: "2 * ((max(1, slot) + 1) / 2)"}]}
              - {name: One action, then: [{<<: *shard, shared: "(max(1, slot) + 1) / 2"}]}
