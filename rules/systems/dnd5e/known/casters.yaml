headings: ["Metamagic:", "Metamagic", "Eldritch Invocations:", "Invocation:"]

shared:
  points: &points {kind: counter, key: sorcery_points, label: Sorcery points, returns: long_rest}
  point_names: &point_names [Sorcery Points, Convert Sorcery Points, Flexible Casting]
  points_text: &points_text Trade sorcery points for a spell slot that you have spent, or a slot for points.
  make_slot: &make_slot
    kind: card
    name: Create a Spell Slot
    cost: minor
    aim: self
    line: sorcery points for a spent slot
    text: It gives back a slot that you have spent. Slots beyond your usual number are left to the table.
    then:
      - kind: choose
        options:
          - {name: Level 1, prices: [{kind: spend, resource: sorcery_points, amount: 2}], then: [{kind: gain, resource: slots_1}]}
          - {name: Level 2, prices: [{kind: spend, resource: sorcery_points, amount: 3}], then: [{kind: gain, resource: slots_2}]}
          - {name: Level 3, prices: [{kind: spend, resource: sorcery_points, amount: 5}], then: [{kind: gain, resource: slots_3}]}
          - {name: Level 4, prices: [{kind: spend, resource: sorcery_points, amount: 6}], then: [{kind: gain, resource: slots_4}]}
          - {name: Level 5, prices: [{kind: spend, resource: sorcery_points, amount: 7}], then: [{kind: gain, resource: slots_5}]}
  burn_slot: &burn_slot
    kind: card
    name: Convert a Spell Slot
    cost: minor
    aim: self
    line: a slot for sorcery points
    text: Spend a slot, and regain as many sorcery points as its level.
    prices: [slot]
    then: [{kind: gain, resource: sorcery_points, amount: slot}]
  metamagic: &metamagic
    kind: extra
    when: played
    only_if: [{kind: tag, among: [spell]}]
    prices: [{kind: spend, resource: sorcery_points}]
  heightened: &heightened
    [{kind: effect, name: Heightened Spell, modifiers: [{to: saves, edge: disadvantage, against: me}], once: true, until: this_turn_end}]
  hexed: &hexed {kind: rider, only_if: [{kind: effect, who: target, name: Hex, mine: true}], damage: [{amount: 1d6, damage_types: [necrotic]}]}
  unhex: &unhex {kind: end_effect, whom: enemies, name: Hex, mine: true}
  hex_text: &hex_text Your hits on the hexed creature deal 1d6 more necrotic damage, while you concentrate.
  hex_left: &hex_left It has disadvantage on checks with one ability. The hex can move to another creature only once this one drops.
  recovery: &recovery
    kind: card
    cost: none
    aim: self
    then:
      - kind: choose
        options:
          - {name: Level 1, prices: [{kind: spend, resource: slot_recovery}], then: [{kind: gain, resource: slots_1}]}
          - {name: Level 2, prices: [{kind: spend, resource: slot_recovery, amount: 2}], then: [{kind: gain, resource: slots_2}]}
          - {name: Level 3, prices: [{kind: spend, resource: slot_recovery, amount: 3}], then: [{kind: gain, resource: slots_3}]}
          - {name: Level 4, prices: [{kind: spend, resource: slot_recovery, amount: 4}], then: [{kind: gain, resource: slots_4}]}
          - {name: Level 5, prices: [{kind: spend, resource: slot_recovery, amount: 5}], then: [{kind: gain, resource: slots_5}]}
  recovery_pool: &recovery_pool {kind: counter, key: slot_recovery, label: Slot levels to recover, returns: long_rest}
  recovery_text: &recovery_text Regain spent slots, whose levels add up to half your class level. Play it once for each slot.
  recovery_left: &recovery_left They must all be taken in one short rest.

spells:
  - name: Hex
    line: +1d6 on your hits
    edition: "2024"
    text: *hex_text
    left: *hex_left
    mechanics:
      - *hexed
      - kind: card
        cost: minor
        most_targets: 1
        then: [&hex_2024 {kind: effect, name: Hex, rounds: &hours_2024 "slot[0: 600, 2: 2400, 3: 4800, 5: 14400]"}]
        again: {cost: minor, rounds: *hours_2024, then: [*unhex, *hex_2024]}

  - name: Hex
    line: +1d6 on your hits
    text: *hex_text
    left: *hex_left
    mechanics:
      - *hexed
      - kind: card
        cost: minor
        most_targets: 1
        then: [&hex {kind: effect, name: Hex, rounds: &hours "slot[0: 600, 3: 4800, 5: 14400]"}]
        again: {cost: minor, rounds: *hours, then: [*unhex, *hex]}

features:
  - name: Hex
    line: +1d6 on your hits
    text: *hex_text
    left: *hex_left
    mechanics:
      - *hexed
      - {kind: card, cost: minor, most_targets: 1, prices: [slot], then: [*unhex, {kind: effect, name: Hex, until: sustained}]}

  - name: Agonizing Blast
    text: Each beam of Eldritch Blast adds your Charisma modifier to its damage.
    mechanics: [{kind: modifier, to: [damage], amount: cha, only_if: [{kind: tag, among: ["power:eldritch blast"]}]}]

  - name: Dark One’s Blessing
    text: When you fell an enemy, gain temporary hit points equal to your Charisma modifier and warlock level.
    mechanics:
      - kind: trigger
        when: damaged
        who: enemy
        only_if: [{kind: side, who: attacker, side: me}, {kind: not, of: [state]}]
        then: [{kind: temp_hp, whom: me, amount: "max(1, cha + warlock_level)"}]

  - name: Font of Magic
    also: *point_names
    needs: [Metamagic Adept]
    text: *points_text
    mechanics: [{<<: *points, start: sorcerer_level + 2, maximum: sorcerer_level + 2}, *make_slot, *burn_slot]

  - name: Font of Magic
    also: *point_names
    text: *points_text
    mechanics: [{<<: *points, start: sorcerer_level, maximum: sorcerer_level}, *make_slot, *burn_slot]

  - name: Quickened Spell
    text: For two sorcery points, a spell that takes an action takes a bonus action.
    mechanics: [{<<: *metamagic, cost: minor, prices: [{kind: spend, resource: sorcery_points, amount: 2}]}]

  - name: Heightened Spell
    edition: "2024"
    text: For two sorcery points, one target has disadvantage on its saves against the spell.
    left: It counts for the first save of every target here, so cast it on one.
    mechanics: [{<<: *metamagic, prices: [{kind: spend, resource: sorcery_points, amount: 2}], then: *heightened}]

  - name: Heightened Spell
    text: For three sorcery points, one target has disadvantage on its first save against the spell.
    left: It counts for every target here, so cast it on one.
    mechanics: [{<<: *metamagic, prices: [{kind: spend, resource: sorcery_points, amount: 3}], then: *heightened}]

  - name: Twinned Spell
    text: Spend sorcery points to give a spell one more target.
    left: The second target. In the 2014 rules, spend as many points as the spell’s level.
    mechanics: [{<<: *metamagic, prices: [{kind: spend, resource: sorcery_points, or_more: true}]}]

  - {name: Careful Spell, text: &one_point It costs a sorcery point., left: Whom the spell spares., mechanics: [*metamagic]}
  - {name: Distant Spell, text: *one_point, left: The spell reaches twice as far., mechanics: [*metamagic]}
  - {name: Subtle Spell, text: *one_point, left: The spell needs no words or gestures., mechanics: [*metamagic]}
  - {name: Extended Spell, text: *one_point, left: The spell lasts twice as long., mechanics: [*metamagic]}
  - {name: Empowered Spell, text: *one_point, left: Roll some of the damage dice again., mechanics: [*metamagic]}

  - name: Arcane Recovery
    line: regains a spent slot
    text: *recovery_text
    left: *recovery_left
    mechanics: [{<<: *recovery_pool, start: (wizard_level + 1) / 2, maximum: (wizard_level + 1) / 2}, *recovery]

  - name: Natural Recovery
    line: regains a spent slot
    text: *recovery_text
    left: *recovery_left
    mechanics: [{<<: *recovery_pool, start: (druid_level + 1) / 2, maximum: (druid_level + 1) / 2}, *recovery]
