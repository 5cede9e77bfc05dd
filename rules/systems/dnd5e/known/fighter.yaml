headings: ["Fighting Style:"]

shared:
  second_wind: &second_wind {kind: card, cost: minor, aim: self, then: [{kind: heal, amount: 1d10 + fighter_level}]}

features:
  - name: Second Wind
    edition: "2024"
    text: Regain 1d10 hit points, plus your fighter level. A short rest gives back one use.
    mechanics:
      - kind: counter
        key: second_wind
        label: Second Wind
        start: &winds "fighter_level[1: 2, 4: 3, 10: 4]"
        maximum: *winds
        returns: long_rest
      - {kind: trigger, when: short_rest, then: [{kind: gain, resource: second_wind}]}
      - {<<: *second_wind, prices: [{kind: spend, resource: second_wind}]}

  - name: Second Wind
    text: Regain 1d10 hit points, plus your fighter level.
    uses: 1
    returns: short_rest
    mechanics: [{<<: *second_wind, prices: [$use]}]

  - name: Action Surge
    line: one more action
    text: Take one more action this turn.
    uses: "fighter_level[1: 1, 17: 2]"
    returns: short_rest
    mechanics:
      - {kind: card, cost: free, aim: self, only_if: [own_turn], prices: [$use, once_per], then: [action]}

  - name: Improved Critical
    text: Your weapon attacks are critical hits on a 19 or a 20, and from fighter level 15 on an 18 too.
    mechanics:
      - {kind: policy, policy: judging_attacks, choice: critical_from_19, only_if: [weapon]}
      - kind: policy
        policy: judging_attacks
        choice: critical_from_18
        only_if: [weapon, {kind: number, value: fighter_level, amount: 15}]

  - name: Combat Superiority
    also: [Superiority Dice]
    text: Your superiority dice. Each of the maneuvers that add damage is a tick on a weapon attack.
    mechanics:
      - kind: counter
        key: superiority_dice
        label: Superiority dice
        start: &dice "fighter_level[1: 4, 7: 5, 15: 6]"
        maximum: *dice
        returns: short_rest

  - name: Trip Attack
    also: ["Maneuvers: Trip Attack", "Maneuver: Trip Attack"]
    text: Add a superiority die to a hit. A Large or smaller target makes a Strength save or falls prone.
    mechanics:
      - &maneuver
        kind: extra
        only_if: [weapon]
        prices: [{kind: spend, resource: superiority_dice}]
        damage: [{amount: "fighter_level[1: 1d8, 10: 1d10, 18: 1d12]"}]
        then:
          - kind: save
            ability: str
            dc: &maneuver_dc "8 + proficiency + max(str, dex)"
            only_if: [{kind: not, of: [{kind: sheet, line: size, among: [huge, gargantuan]}]}]
            failure: [{kind: effect, condition: prone}]

  - name: Menacing Attack
    also: ["Maneuvers: Menacing Attack", "Maneuver: Menacing Attack"]
    text: Add a superiority die to a hit. The target makes a Wisdom save or is frightened through your next turn.
    mechanics:
      - <<: *maneuver
        then:
          - {kind: save, ability: wis, dc: *maneuver_dc, failure: [{kind: effect, condition: frightened, until: source_turn_end}]}

  - name: Pushing Attack
    also: ["Maneuvers: Pushing Attack", "Maneuver: Pushing Attack"]
    text: Add a superiority die to a hit. A Large or smaller target makes a Strength save or is pushed back.
    mechanics:
      - <<: *maneuver
        then: [{kind: save, ability: str, dc: *maneuver_dc, failure: [{kind: remind, text: Push it up to 15 ft.}]}]

  - name: Disarming Attack
    also: ["Maneuvers: Disarming Attack", "Maneuver: Disarming Attack"]
    text: Add a superiority die to a hit. The target makes a Strength save or drops something.
    mechanics:
      - <<: *maneuver
        then: [{kind: save, ability: str, dc: *maneuver_dc, failure: [{kind: remind, text: It drops one thing that it holds.}]}]

  - name: Great Weapon Master
    edition: "2024"
    text: On your turn, a hit with a heavy weapon adds your proficiency bonus to its damage.
    left: The bonus attack after a critical hit or a kill, which does not add it.
    mechanics: [{kind: modifier, to: [damage], amount: proficiency, only_if: [own_turn, {kind: weapon, traits: [heavy]}]}]

  - name: Great Weapon Master
    text: Tick it for −5 to hit and 10 more damage, with a heavy melee weapon.
    mechanics:
      - &wild_swing
        kind: extra
        when: played
        only_if: [{kind: weapon, traits: [heavy, melee]}]
        damage: [{amount: 10}]
        then: [{kind: effect, whom: me, modifiers: [{to: attack, amount: -5}], once: true, until: this_turn_end}]

  - name: Sharpshooter
    edition: "2014"
    text: Tick it for −5 to hit and 10 more damage, with a ranged weapon. Leave cover unticked.
    mechanics: [{<<: *wild_swing, only_if: [{kind: weapon, traits: [ranged]}]}]

  - name: Archery
    text: Its +2 belongs in the attack bonus of your ranged weapons, where an import puts it.
  - name: Defense
    text: Its +1 belongs in your AC, where an import puts it.
  - name: Dueling
    text: Its +2 belongs in the damage of your one-handed weapons, where an import puts it.
  - name: Extra Attack
    text: The sheet’s number of attacks counts it.
