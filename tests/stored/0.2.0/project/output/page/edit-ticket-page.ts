import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';
import { setField } from './support/fields';
import { TicketDetailsPage } from './ticket-details-page';

/**
 * Edit ticket (/tickets/{id}/edit)
 *
 * @screen tickets-item-edit
 */
export class EditTicketPage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly titleInput = this.page.getByRole('textbox', { name: 'Title', exact: true });
  readonly saveButton = this.page.getByRole('button', { name: 'Save', exact: true });

  async goto(ticketId: string | number): Promise<void> {
    await this.page.goto(`/tickets/${ticketId}/edit`);
  }

  async fill(values: {
    title?: string;
  }): Promise<void> {
    await setField(this.titleInput, values.title);
  }

  async save(): Promise<TicketDetailsPage> {
    await this.saveButton.click();
    return new TicketDetailsPage(this.page);
  }
}
