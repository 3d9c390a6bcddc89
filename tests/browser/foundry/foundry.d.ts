// What we add to Foundry, and what Foundry's API documentation has but fvtt-types leaves out.

import type { Look, Step } from "../../../foundry-module/sync/ledger.mjs";

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "recamara.links": Record<string, string | undefined>;
    "recamara.table": string;
    "recamara.cursor": { epoch?: string; seq?: number };
    "recamara.timeMark": { epoch?: string; minutes?: number };
    "recamara.chatStart": { epoch?: string; seq?: number };
    "recamara.ledger": { epoch?: string; scene?: string; looks?: [string, Look][]; steps?: Step[] };
    "recamara.remains": { world: string; uuid: string; data: { name: string }; successor?: string }[];
    "recamara.shelf": {
      prepared?: boolean;
      hidden?: { actorId: string | null; tokenId: string | null; sceneId: string | null }[];
    };
    "recamara.faces": { picture: string; name: string; type: string; src: string }[];
    "recamara.privacyPassed": string;
    "recamara.clickMoment": boolean;
    "recamara.mirrorAll": boolean;
  }

  interface FlagConfig {
    Actor: {
      recamara: { guise?: { actor: string; neutral: string; shown: string; played: boolean; person?: string } };
    };
    Folder: { recamara: { people?: boolean } };
    ChatMessage: { recamara: { card?: string; undone?: boolean } };
    Combat: { recamara: { encounter?: boolean; prepared?: boolean } };
    Combatant: { recamara: { character?: string } };
  }

  interface SourceConfig {
    Actor: { character: object; npc: object };
  }

  interface RequiredModules {
    recamara: true;
  }

  /** Dice So Nice. */
  interface ReadyGame {
    dice3d?: {
      showForRoll(roll: Roll, user: User, synchronize: boolean): Promise<boolean>;
      waitFor3DAnimationByMessageID(id: string): Promise<boolean>;
    };
  }
}

declare module "../../js/node_modules/fvtt-types/src/configuration/hooks.d.mts" {
  interface HookConfig {
    diceSoNiceRollStart: (message: string | null, context: { roll: Roll; user: User }) => void;
    clientSettingChanged: (key: string) => void;
    getActorContextOptions: (
      directory: unknown,
      entries: foundry.applications.ux.ContextMenu.Entry<HTMLElement>[],
    ) => void;
  }
}

declare module "../../js/node_modules/fvtt-types/src/foundry/client/applications/sidebar/tabs/chat.d.mts" {
  export default interface ChatLog {
    postOne(message: ChatMessage.Implementation, options?: { before?: string; notify?: boolean }): Promise<void>;
    deleteMessage(id: string): Promise<void>;
    processMessage(text: string): Promise<unknown>;
  }
}
