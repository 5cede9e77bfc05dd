shared:
  ally_near: &ally_near {kind: any, of: [ally_in_reach, {kind: tag, among: [ally-near, flanking]}]}
  on_saves: &on_saves {kind: modifier, to: [saves], how: advantage}

traits:
  - name: Pack Tactics
    text: Its attacks have advantage while an ally is beside the target. Tick it where the tracker does not know that.
    mechanics:
      - {kind: modifier, to: [attack], how: advantage, only_if: [*ally_near]}
      - kind: extra
        when: played
        only_if: [{kind: tag, among: [attack]}]
        then: [{kind: effect, whom: me, modifiers: [{to: attack, edge: advantage}], once: true, until: this_turn_end}]

  - name: Magic Resistance
    text: It has advantage on saves against spells and other magic.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [spell, magical]}]}]

  - name: Undead Fortitude
    text: A Constitution save, against 5 plus the damage, leaves it 1 hit point. Radiant damage and critical hits allow none.
    mechanics: [{kind: last_stand, save: con, dc: 5 + damage, only_if: [{kind: not, of: [{kind: tag, among: [radiant, critical]}]}]}]

  - name: Relentless
    says: [or less, 1 hit point]
    text: Once between rests, a small blow that would drop it leaves it 1 hit point.
    mechanics:
      - kind: last_stand
        only_if: [{kind: number, value: damage, comparison: at_most, amount: $number}]
        prices: [{kind: once_per, span: rest}]

  - name: Relentless Endurance
    text: Once a day, a blow that would drop you, but not kill you outright, leaves you 1 hit point.
    uses: 1
    mechanics: [{kind: last_stand, prices: [$use], only_if: [{kind: number, value: hp + max_hp - damage}]}]

  - name: Multiple Heads
    says: ["25", grows two heads]
    text: It bites once for each head. 25 damage in one turn takes a head, and two grow back unless it was burned.
    mechanics:
      - {kind: counter, key: heads, label: Heads, start: $number}
      - {kind: counter, key: heads_lost, label: Heads to regrow, seen: gm}
      - {kind: counter, key: hurt, label: Damage this turn, seen: gm}
      - {kind: modifier, to: [attacks_in_an_action], how: set, amount: "@heads"}
      - <<: *on_saves
        only_if:
          - {kind: number, value: "@heads", amount: 2}
          - {kind: tag, among: [against blinded, against charmed, against deafened, against frightened, against stunned, against unconscious]}
      - {kind: trigger, when: damaged, then: [{kind: gain, resource: hurt, amount: damage}]}
      - {kind: trigger, when: damaged, only_if: [{kind: tag, among: [fire]}], then: [{kind: effect, name: Seared}]}
      - kind: trigger
        when: {kind: counter_rises, counter: hurt, reaches: 25}
        then: [{kind: lose, resource: heads}, {kind: gain, resource: heads_lost}]
      - {kind: trigger, when: {kind: counter_falls, counter: heads, reaches: 0}, then: [{kind: damage, amount: max_hp}]}
      - {kind: trigger, when: turn_starts, who: anyone, then: [{kind: set, whom: me, resource: hurt, amount: 0}]}
      - kind: trigger
        when: turn_ends
        then:
          - {kind: gain, resource: heads, amount: 2 * @heads_lost, only_if: [&unburned {kind: not, of: [{kind: effect, name: Seared}]}]}
          - {kind: heal, amount: 20 * @heads_lost, only_if: [*unburned]}
          - {kind: set, resource: heads_lost, amount: 0}
          - {kind: end_effect, name: Seared}

  - name: Fire Aura
    says: [start of each of, hits it with a melee attack]
    text: It burns those in its aura as its turn starts, and whoever hits it from close by.
    mechanics:
      - {kind: aura}
      - {kind: trigger, when: turn_starts, then: [&burn {kind: damage, whom: inside, amount: $dice, damage_types: [$type]}]}
      - kind: trigger
        when: is_hit
        only_if: [{kind: tag, among: [melee]}, {kind: not, of: [{kind: tag, among: [at-reach]}]}]
        then: [{<<: *burn, whom: attacker}]

  - name: Fire Aura
    says: [end of each of]
    text: It burns those in its aura as its turn ends.
    mechanics: [{kind: aura}, {kind: trigger, when: turn_ends, then: [*burn]}]

  - name: Fear Aura
    says: [starts its turn, wisdom, frightened]
    text: An enemy that starts its turn in the aura saves, or is frightened for a round. A success protects for a day.
    mechanics:
      - kind: aura
        mechanics:
          - kind: trigger
            when: turn_starts
            only_if:
              - {kind: side, side: enemy}
              - {kind: not, of: [{kind: effect, name: Used to its aura, mine: true}, {kind: condition, who: me, condition: incapacitated}]}
            then:
              - kind: save
                ability: wis
                dc: $dc
                failure: [{kind: effect, condition: frightened, until: target_turn_start}]
                success: [{kind: effect, name: Used to its aura, rounds: 14400, independent: true}]

  - name: Martial Advantage
    text: Once a turn, it adds its dice to a weapon hit on a creature that has one of its allies beside it.
    mechanics: [{kind: extra, only_if: [weapon, *ally_near], prices: [once_per], damage: [{amount: $dice}]}]

  - name: Blood Frenzy
    says: [advantage]
    text: Its melee attacks on a wounded creature have advantage.
    mechanics:
      - {kind: modifier, to: [attack], how: advantage, only_if: [{kind: tag, among: [melee]}, {kind: number, value: target.max_hp - target.hp}]}

  - name: Brave
    text: Saves against being frightened have advantage.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [against frightened]}]}]

  - name: Dark Devotion
    text: Saves against being charmed or frightened have advantage.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [against charmed, against frightened]}]}]

  - name: Fey Ancestry
    text: Saves against being charmed have advantage.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [against charmed]}]}]

  - name: Dwarven Resilience
    also: [Stout Resilience]
    text: Saves against being poisoned have advantage. The resistance belongs on your sheet, where an import puts it.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [against poisoned]}]}]

  - name: War Caster
    text: Saves to keep concentrating have advantage.
    left: Casting a spell in place of an opportunity attack.
    mechanics: [{<<: *on_saves, only_if: [{kind: tag, among: [concentration]}, {kind: not, of: [{kind: side, who: attacker, side: enemy}]}]}]

  - name: Aggressive
    text: Move up to its speed toward an enemy, as a bonus action.
    mechanics: [{kind: card, cost: minor, aim: self, then: [{kind: act, action: dash}]}]

  - name: Adrenaline Rush
    text: Dash as a bonus action, and gain temporary hit points equal to your proficiency bonus.
    uses: proficiency
    returns: short_rest
    mechanics:
      - {kind: card, cost: minor, aim: self, prices: [$use], then: [{kind: act, action: dash}, {kind: temp_hp, amount: proficiency}]}
