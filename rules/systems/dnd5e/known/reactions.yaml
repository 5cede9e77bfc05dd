shared:
  an_attack: &an_attack [{kind: not, of: [{kind: tag, among: [save]}]}]
  bard_die: &bard_die "bard_level[1: 1d6, 5: 1d8, 10: 1d10, 15: 1d12]"
  inspired: &inspired
    kind: effect
    name: Bardic Inspiration
    mechanics: [{kind: after_roll, how: add, amount: *bard_die, uses_up: true}]
  inspire: &inspire
    kind: card
    cost: minor
    aim: allies
    most_targets: 1
    only_if: [{kind: not, of: [{kind: side, side: me}]}]
    prices: &a_die [{kind: spend, resource: bardic_inspiration}]
  dice: &dice {kind: counter, key: bardic_inspiration, label: Bardic Inspiration, start: "max(1, cha)", maximum: "max(1, cha)", returns: long_rest}
  font: &font
    kind: trigger
    when: short_rest
    only_if: [{kind: number, value: bard_level, amount: 5}]
    then: [{kind: set, resource: bardic_inspiration, amount: "max(1, cha)"}]
  inspire_text: &inspire_text Give another creature a die, which it can add to one d20 roll after seeing it.
  on_attacks: &on_attacks [{kind: tag, among: [attack]}]
  on_saves: &on_saves [{kind: tag, among: [save]}]

features:
  - {name: Bardic Inspiration, line: gives an ally a die, edition: "2024", text: *inspire_text, mechanics: [*dice, *font, {<<: *inspire, then: [{<<: *inspired, rounds: 600}]}]}
  - {name: Bardic Inspiration, line: gives an ally a die, text: *inspire_text, mechanics: [*dice, *font, {<<: *inspire, then: [{<<: *inspired, rounds: 100}]}]}
  - {name: Font of Inspiration, text: "From bard level 5, any rest gives back your Bardic Inspiration."}

  - name: Cutting Words
    text: As a reaction, take a Bardic Inspiration die off an enemy’s attack roll or check.
    left: Taking it off a damage roll.
    mechanics:
      - kind: after_roll
        whose: enemy
        only_if: [{kind: tag, among: [attack, check]}]
        how: subtract
        amount: *bard_die
        takes: reaction
        prices: *a_die

  - name: Guided Strike
    text: Spend Channel Divinity on +10 to an attack roll that you have seen.
    mechanics: [{kind: after_roll, only_if: *on_attacks, how: add, amount: 10, prices: [{kind: spend, resource: channel_divinity}]}]

  - name: Precision Attack
    also: ["Maneuvers: Precision Attack", "Maneuver: Precision Attack"]
    text: Add a superiority die to an attack roll that you have seen.
    mechanics:
      - kind: after_roll
        only_if: *on_attacks
        how: add
        amount: "fighter_level[1: 1d8, 10: 1d10, 18: 1d12]"
        prices: [{kind: spend, resource: superiority_dice}]

  - name: Indomitable
    text: Roll a failed save again.
    left: In the 2024 rules, add your fighter level to it.
    uses: "fighter_level[1: 1, 13: 2, 17: 3]"
    mechanics: [{kind: after_roll, only_if: *on_saves, prices: [$use]}]

  - name: Deflect Missiles
    text: As a reaction, take 1d10, your Dexterity modifier and your monk level off a ranged weapon hit.
    left: At 0 you can catch the missile, and throw it back for a ki point.
    mechanics:
      - {kind: reaction, amount: 1d10 + dex + monk_level, only_if: [{kind: weapon, traits: [ranged]}]}

  - name: Deflect Attacks
    text: As a reaction, take 1d10, your Dexterity modifier and your monk level off a bludgeoning, piercing or slashing hit.
    left: At 0 you can redirect it for a focus point.
    mechanics:
      - kind: reaction
        amount: 1d10 + dex + monk_level
        only_if: [{kind: tag, among: [attack]}, {kind: tag, among: [bludgeoning, piercing, slashing]}]

  - name: Interception
    text: As a reaction, take 1d10 and your proficiency bonus off a hit on a creature beside you.
    mechanics: [{kind: reaction, struck: ally, amount: 1d10 + proficiency, only_if: *an_attack, note: They must be within 5 ft.}]

traits:
  - name: Uncanny Dodge
    text: As a reaction, halve the damage of a hit from an attacker that you can see.
    mechanics: [{kind: reaction, how: halve, only_if: *an_attack, note: You must see the attacker.}]

  - name: Parry
    says: [to its ac]
    text: As a reaction, it raises its AC against one melee attack.
    mechanics: [{kind: reaction, how: defense, amount: $number, only_if: [{kind: tag, among: [melee]}]}]
