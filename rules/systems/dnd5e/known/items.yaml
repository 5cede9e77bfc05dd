# Consumables. An entry called “Any …” serves an unknown item of that family, such as a Potion of Climbing.
shared:
  - &drink {kind: card, cost: main, aim: allies, most_targets: 1, keywords: [consumable, potion], prices: [item]}
  - &quick {kind: card, cost: minor, aim: allies, most_targets: 1, keywords: [consumable, potion], prices: [item]}
  - &throw {kind: card, cost: main, most_targets: 1, keywords: [consumable], prices: [item]}

items:
  - name: Potion of Healing (Greater)
    also: [Potion of Greater Healing, Greater Healing Potion]
    edition: "2024"
    text: Whoever drinks it regains 4d4+4 hit points.
    mechanics:
      - {<<: *quick, then: [{kind: heal, amount: 4d4+4}]}
  - name: Potion of Healing (Greater)
    also: [Potion of Greater Healing, Greater Healing Potion]
    text: Whoever drinks it regains 4d4+4 hit points.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 4d4+4}]}
  - name: Potion of Healing (Superior)
    also: [Potion of Superior Healing, Superior Healing Potion]
    edition: "2024"
    text: Whoever drinks it regains 8d4+8 hit points.
    mechanics:
      - {<<: *quick, then: [{kind: heal, amount: 8d4+8}]}
  - name: Potion of Healing (Superior)
    also: [Potion of Superior Healing, Superior Healing Potion]
    text: Whoever drinks it regains 8d4+8 hit points.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 8d4+8}]}
  - name: Potion of Healing (Supreme)
    also: [Potion of Supreme Healing, Supreme Healing Potion]
    edition: "2024"
    text: Whoever drinks it regains 10d4+20 hit points.
    mechanics:
      - {<<: *quick, then: [{kind: heal, amount: 10d4+20}]}
  - name: Potion of Healing (Supreme)
    also: [Potion of Supreme Healing, Supreme Healing Potion]
    text: Whoever drinks it regains 10d4+20 hit points.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 10d4+20}]}
  - name: Potion of Healing
    also: [Healing Potion]
    edition: "2024"
    text: Whoever drinks it regains 2d4+2 hit points.
    mechanics:
      - {<<: *quick, then: [{kind: heal, amount: 2d4+2}]}
  - name: Potion of Healing
    also: [Healing Potion]
    text: Whoever drinks it regains 2d4+2 hit points.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 2d4+2}]}
  - name: Potion of Heroism
    edition: "2024"
    text: 10 temporary hit points, and a d4 on attacks and saves for an hour.
    mechanics:
      - <<: *quick
        then:
          - {kind: temp_hp, amount: 10}
          - {kind: effect, name: Bless, rounds: 600, modifiers: [{to: attack, dice: 1d4}, {to: saves, dice: 1d4}]}
  - name: Potion of Heroism
    text: 10 temporary hit points, and a d4 on attacks and saves for an hour.
    mechanics:
      - <<: *drink
        then:
          - {kind: temp_hp, amount: 10}
          - {kind: effect, name: Bless, rounds: 600, modifiers: [{to: attack, dice: 1d4}, {to: saves, dice: 1d4}]}
  - name: Potion of Speed
    edition: "2024"
    text: Hasted for a minute.
    left: Double speed, and one more limited action each turn.
    mechanics:
      - <<: *quick
        then:
          - {kind: effect, name: Haste, rounds: 10, modifiers: [{to: ac, amount: 2}, {to: dex, edge: advantage}]}
  - name: Potion of Speed
    text: Hasted for a minute.
    left: Double speed, and one more limited action each turn.
    mechanics:
      - <<: *drink
        then:
          - {kind: effect, name: Haste, rounds: 10, modifiers: [{to: ac, amount: 2}, {to: dex, edge: advantage}]}
  - name: Potion of Invisibility
    edition: "2024"
    text: Invisible for an hour.
    left: It ends early on an attack or a spell.
    mechanics:
      - {<<: *quick, then: [{kind: effect, condition: invisible, rounds: 600}]}
  - name: Potion of Invisibility
    text: Invisible for an hour.
    left: It ends early on an attack or a spell.
    mechanics:
      - {<<: *drink, then: [{kind: effect, condition: invisible, rounds: 600}]}
  - name: Antitoxin
    edition: "2024"
    text: Advantage on saves against poison for an hour.
    left: Tick advantage on a save against poison that does not have it already.
    mechanics:
      - <<: *quick
        then:
          - {kind: effect, name: Antitoxin, rounds: 600, modifiers: [{to: saves, edge: advantage, only: poison}]}
  - name: Antitoxin
    text: Advantage on saves against poison for an hour.
    left: Tick advantage on a save against poison that does not have it already.
    mechanics:
      - <<: *drink
        then:
          - {kind: effect, name: Antitoxin, rounds: 600, modifiers: [{to: saves, edge: advantage, only: poison}]}
  - name: Goodberry
    edition: "2024"
    text: Whoever eats it regains 1 hit point.
    mechanics:
      - {<<: *quick, then: [{kind: heal, amount: 1}]}
  - name: Goodberry
    text: Whoever eats it regains 1 hit point.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 1}]}
  - name: Acid
    also: [Vial of Acid]
    edition: "2024"
    text: A Dexterity save, or 2d6 acid damage.
    mechanics:
      - <<: *throw
        keywords: [consumable, in-place-of-an-attack]
        then:
          - {kind: save, ability: dex, dc: 10 + dex + (level - 1) / 4, damage: [{amount: 2d6, damage_types: [acid]}]}
  - name: Acid
    also: [Vial of Acid]
    text: An improvised ranged attack for 2d6 acid damage.
    mechanics:
      - <<: *throw
        then:
          - {kind: attack, reach: ranged, bonus: dex, damage: [{amount: 2d6, damage_types: [acid]}]}
  - name: Alchemist's Fire
    edition: "2024"
    text: A Dexterity save, or 1d4 fire damage now and each turn.
    left: An action spent rolling on the ground puts it out.
    mechanics:
      - <<: *throw
        keywords: [consumable, in-place-of-an-attack]
        then:
          - kind: save
            ability: dex
            dc: 10 + dex + (level - 1) / 4
            damage: [{amount: 1d4, damage_types: [fire]}]
            failure: [{kind: effect, name: Burning, ongoing: {amount: 1d4, damage_types: [fire]}}]
  - name: Alchemist's Fire
    text: An improvised ranged attack that sets the target alight, for 1d4 fire damage each turn.
    left: An action and a DC 10 Dexterity check put it out.
    mechanics:
      - <<: *throw
        then:
          - kind: attack
            reach: ranged
            bonus: dex
            hit: [{kind: effect, name: Burning, ongoing: {amount: 1d4, damage_types: [fire]}}]
  - name: Holy Water
    edition: "2024"
    text: A fiend or an undead makes a Dexterity save, or takes 2d8 radiant damage.
    mechanics:
      - <<: *throw
        keywords: [consumable, in-place-of-an-attack]
        then:
          - kind: save
            only_if: [{kind: sheet, line: creature_type, among: [fiend, undead]}]
            ability: dex
            dc: 10 + dex + (level - 1) / 4
            damage: [{amount: 2d8, damage_types: [radiant]}]
  - name: Holy Water
    text: An improvised ranged attack for 2d6 radiant damage to a fiend or an undead.
    mechanics:
      - <<: *throw
        then:
          - kind: attack
            only_if: [{kind: sheet, line: creature_type, among: [fiend, undead]}]
            reach: ranged
            bonus: dex
            damage: [{amount: 2d6, damage_types: [radiant]}]
  - name: Any Potion
    line: its effect is left to the table
    also: [Any Elixir, Any Philter]
    edition: "2024"
    text: It is drunk.
    left: What it does.
    mechanics:
      - *quick
  - name: Any Potion
    line: its effect is left to the table
    also: [Any Elixir, Any Philter]
    text: It is drunk.
    left: What it does.
    mechanics:
      - *drink
  - name: Any Scroll
    line: its spell is left to the table
    text: It is read, and crumbles.
    left: Its spell, which the power library does not have.
    mechanics:
      - {<<: *drink, aim: self, keywords: [consumable]}
