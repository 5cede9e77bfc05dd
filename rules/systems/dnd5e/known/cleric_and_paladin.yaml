headings: ["Channel Divinity:"]

shared:
  pool: &pool {kind: counter, key: channel_divinity, label: Channel Divinity}
  channel: &channel [{kind: spend, resource: channel_divinity}]
  other_use: &other_use {kind: card, cost: free, aim: self, prices: *channel}
  one_back: &one_back {kind: trigger, when: short_rest, then: [{kind: gain, resource: channel_divinity}]}
  pool_text: &pool_text Spends a use, for an option that has no card that does so.
  undead: &undead {kind: sheet, line: creature_type, among: [undead]}
  hurt_ends_it: &hurt_ends_it [{kind: trigger, when: damaged, then: [end_effect]}]
  melee: &melee {kind: weapon, traits: [melee]}
  unholy: &unholy
    amount: 1d8
    damage_types: [radiant]
    only_if: [{kind: sheet, line: creature_type, among: [undead, fiend]}]
  smite_2024: &smite_2024
    kind: extra
    only_if: [*melee]
    prices: [slot, action]
    damage: [{amount: (2 + slots_above) * 1d8, damage_types: [radiant]}, *unholy]
  smite_text: &smite_text After a melee hit, spend a slot on 2d8 radiant damage, 1d8 more for each level above 1, and 1d8 more against undead and fiends.
  hands: &hands {kind: counter, key: lay_on_hands, label: Lay on Hands, start: 5 * paladin_level, maximum: 5 * paladin_level, returns: long_rest}
  touch: &touch
    kind: card
    aim: allies
    most_targets: 1
    prices: [{kind: spend, resource: lay_on_hands, or_more: true}]
    then: [{kind: heal, amount: spent}]
  cure: &cure
    kind: card
    name: Lay on Hands (cure poison)
    aim: allies
    most_targets: 1
    prices: [{kind: spend, resource: lay_on_hands, amount: 5}]
    then: [{kind: end_effect, condition: poisoned}]
  spark: &spark "cleric_level[1: 1d8, 7: 2d8, 13: 3d8, 18: 4d8] + wis"

spells:
  - {name: Divine Smite, text: *smite_text, mechanics: [replaces_power, *smite_2024]}

features:
  - name: Channel Divinity
    line: spends a use
    edition: "2024"
    class: cleric
    text: *pool_text
    includes: [Divine Spark, Turn Undead]
    mechanics:
      - {<<: *pool, start: &cleric_2024 "cleric_level[1: 2, 6: 3, 18: 4]", maximum: *cleric_2024, returns: long_rest}
      - *one_back
      - *other_use

  - name: Channel Divinity
    line: spends a use
    edition: "2024"
    text: *pool_text
    mechanics:
      - {<<: *pool, start: &paladin_2024 "paladin_level[1: 2, 11: 3]", maximum: *paladin_2024, returns: long_rest}
      - *one_back
      - *other_use

  - name: Channel Divinity
    line: spends a use
    class: cleric
    text: *pool_text
    includes: [Turn Undead]
    mechanics:
      - {<<: *pool, start: &cleric_2014 "cleric_level[1: 1, 6: 2, 18: 3]", maximum: *cleric_2014, returns: short_rest}
      - *other_use

  - name: Channel Divinity
    line: spends a use
    text: *pool_text
    mechanics: [{<<: *pool, start: 1, maximum: 1, returns: short_rest}, *other_use]

  - name: Turn Undead
    line: "a Wisdom save, or turned for a minute"
    edition: "2024"
    text: Undead within 30 ft make a Wisdom save, or are frightened and incapacitated for a minute, or until they are hurt.
    left: They must move away from you. It ends if you are incapacitated.
    mechanics:
      - kind: card
        cost: main
        prices: *channel
        then:
          - kind: save
            ability: wis
            failure:
              - {kind: damage, amount: "max(1, wis) * 1d8", damage_types: [radiant], only_if: [{kind: feature, name: Sear Undead}]}
              - {kind: effect, name: Turned, condition: frightened, also: [incapacitated], rounds: 10, mechanics: *hurt_ends_it}

  - name: Turn Undead
    line: "a Wisdom save, or turned for a minute"
    text: Undead within 30 ft make a Wisdom save, or are turned for a minute, or until they are hurt.
    left: The turned must move away from you, and can only Dash or Dodge.
    mechanics:
      - kind: card
        cost: main
        prices: *channel
        then:
          - kind: save
            ability: wis
            failure:
              - kind: damage
                amount: their.max_hp
                only_if:
                  - *undead
                  - {kind: feature, name: Destroy Undead}
                  - {kind: number, value: "cleric_level[5: 0, 8: 1, 11: 2, 14: 3, 17: 4]", amount: their.level}
              - kind: effect
                name: Turned
                rounds: 10
                mechanics: [{kind: trigger, when: damaged, then: [end_effect]}, {kind: actions, action: reaction, amount: -1}]

  - {name: Destroy Undead, text: Turn Undead destroys the weakest undead that fail their save.}
  - {name: Sear Undead, text: Turn Undead burns the undead that fail their save.}

  - name: Divine Spark
    line: "heals, or harms with a save"
    text: Heal a creature within 30 ft, or make it save against that much damage.
    mechanics:
      - kind: card
        cost: main
        aim: anyone
        most_targets: 1
        prices: *channel
        then:
          - kind: choose
            options:
              - {name: Heal, then: [{kind: heal, amount: *spark}]}
              - name: Radiant damage
                then: [{kind: save, ability: con, half_on_success: true, damage: [{amount: *spark, damage_types: [radiant]}]}]
              - name: Necrotic damage
                then: [{kind: save, ability: con, half_on_success: true, damage: [{amount: *spark, damage_types: [necrotic]}]}]

  - name: Radiance of the Dawn
    text: Enemies within 30 ft make a Constitution save against 2d10 radiant damage plus your cleric level.
    left: Magical darkness there ends.
    mechanics:
      - kind: card
        cost: main
        prices: *channel
        then: [{kind: save, ability: con, half_on_success: true, damage: [{amount: 2d10 + cleric_level, damage_types: [radiant]}]}]

  - name: Sacred Weapon
    line: adds your Charisma to attacks
    edition: "2024"
    text: For ten minutes, add your Charisma modifier to attacks with one melee weapon.
    left: It counts for all your melee weapons here. The weapon shines, and can deal radiant damage.
    mechanics:
      - kind: card
        cost: free
        aim: self
        prices: *channel
        then: [{kind: effect, rounds: 100, mechanics: [{kind: modifier, to: [attack], amount: "max(1, cha)", only_if: [*melee]}]}]

  - name: Sacred Weapon
    line: adds your Charisma to attacks
    text: For a minute, add your Charisma modifier to attacks with one weapon.
    left: It counts for all your weapons here. The weapon shines, and is magical.
    mechanics:
      - kind: card
        cost: main
        aim: self
        prices: *channel
        then: [{kind: effect, rounds: 10, mechanics: [{kind: modifier, to: [attack], amount: "max(1, cha)", only_if: [weapon]}]}]

  - name: Vow of Enmity
    line: &vow_line advantage against one creature
    edition: "2024"
    text: &vow_text For a minute, your attacks on one creature have advantage.
    mechanics:
      - &vow
        kind: card
        cost: free
        most_targets: 1
        prices: *channel
        then: [{kind: effect, whom: me, name: Vow of Enmity, rounds: 10, modifiers: [{to: attack, edge: advantage, against: target}]}]

  - {name: Vow of Enmity, line: *vow_line, text: *vow_text, mechanics: [{<<: *vow, cost: minor}]}

  - name: Channel Divinity option
    like: "^channel divinity: "
    needs: [Channel Divinity]
    text: It spends a use of Channel Divinity, and does what its own text is read as.
    adds_prices: *channel

  - name: War Priest
    text: Make a weapon attack as a bonus action.
    uses: max(1, wis)
    mechanics: [{kind: card, cost: minor, prices: [$use], then: [strike]}]

  - name: Divine Strike
    also: ["Blessed Strikes: Divine Strike"]
    text: Once on each of your turns, a weapon hit deals 1d8 more damage, or 2d8 from cleric level 14.
    left: The damage has the weapon’s type here, and not your domain’s.
    mechanics:
      - kind: rider
        only_if: [weapon, {kind: own_turn, who: me}]
        prices: [once_per]
        damage: [{amount: "cleric_level[1: 1d8, 14: 2d8]"}]

  - {name: Divine Smite, edition: "2024", text: *smite_text, mechanics: [*smite_2024]}

  - name: Divine Smite
    text: *smite_text
    mechanics:
      - kind: extra
        only_if: [*melee]
        prices: [slot]
        damage: [{amount: "min(5, 2 + slots_above) * 1d8", damage_types: [radiant]}, *unholy]

  - name: Paladin’s Smite
    text: Once a day, Divine Smite takes no slot.
    includes: [Divine Smite]
    uses: 1
    mechanics: [{<<: *smite_2024, prices: [$use, action]}]

  - name: Improved Divine Smite
    also: [Radiant Strikes]
    text: Your melee hits deal 1d8 more radiant damage.
    mechanics: [{kind: rider, only_if: [*melee], damage: [{amount: 1d8, damage_types: [radiant]}]}]

  - name: Lay on Hands
    line: heals as much as you spend
    edition: "2024"
    also: &pools [Lay on Hands Pool, "Lay on Hands: Healing Pool", "Lay on Hands: Heal"]
    text: &hands_text Touch a creature, and heal it by as many points as you spend.
    mechanics: [*hands, {<<: *touch, cost: minor}, {<<: *cure, cost: minor}]

  - {name: Lay on Hands, line: heals as much as you spend, also: *pools, text: *hands_text, mechanics: [*hands, *touch, *cure]}

  - name: Aura of Protection
    text: Allies in your aura add your Charisma modifier to their saves, while you are up.
    left: Tick who is within 10 ft. Your own bonus belongs in the saves on your sheet.
    mechanics:
      - kind: aura
        mechanics:
          - {kind: modifier, to: [saves], amount: "max(1, cha)", only_if: [{kind: side, side: ally}, {kind: state, who: me}]}
